import type { Setup } from '../../engine/change.ts';
import { contains, type Point, padded, type Rect, translate } from '../../life/rect.ts';
import { extentOf, isPlainTorus } from '../../life/surface.ts';
import { InPlace } from './fold.ts';
import type { Law } from './law.ts';
import { cellsAfter, envelopeOf, type Orbit, orbitOf } from './orbit.ts';
import { boxOf, type CellList, cellsOf, moved, type Shape, shapeOf } from './shape.ts';

/** What a group of cells does by itself. Places are counted from its corner. */
export interface Fate {
  /** Unless it does not repeat, or only does so thanks to an edge. */
  readonly orbit?: Orbit;
  readonly isHeldByEdge?: boolean;
  /** The places at which it is not alive now, but will be. */
  readonly spread: CellList;
  /** Round those and its cells. */
  readonly extent: Rect;
}

/** How groups are tried. */
export interface Round {
  /** The longest that is looked for. */
  readonly period: number;
  /** A group that does not repeat also reaches this far around it, where it may have left a spark or its exhaust. */
  readonly margin: number;
}

/** The largest rectangle that is tried out. */
const MOST_AREA = 2 ** 20;
/** Trying cells in their place is slow, so it has these limits, and counts as this many times the work. */
const IN_PLACE = { cells: 1024, period: 30, growth: 20, cost: 20 };
/** Once this many cells have been computed in vain, the field is taken to be on fire, and only short periods are tried. */
const IN_VAIN = { cells: 2 ** 26, period: 4 };
/** Of the shapes that do not repeat, of which a soup has no end. */
const MOST_REMEMBERED = 2 ** 14;
/** A shape of two states up to this size is known by a number. */
const SMALL = 5;

/** Finds the fates of the groups in one generation of a field. Each shape is tried only once. */
export class Fates {
  readonly #repeating = new Map<number | string, Fate>();
  readonly #restless = new Map<number | string, Fate>();
  readonly #field: Rect;
  #round: Round = { period: 0, margin: 0 };
  #computedInVain = 0;

  constructor(
    readonly law: Law,
    readonly setup: Setup,
  ) {
    this.#field = extentOf(setup.surface);
  }

  get isOnFire(): boolean {
    return this.#computedInVain > IN_VAIN.cells;
  }

  /** What did not repeat is tried again. */
  set round(round: Round) {
    this.#restless.clear();
    this.#round = round;
  }

  /** `box` is that of the cells. */
  of(cells: CellList, box: Rect): Fate {
    if (box.width * box.height > MOST_AREA) return { spread: [], extent: { ...box, x: 0, y: 0 } };
    const key = keyOf(cells, box);
    let fate = this.#repeating.get(key) ?? this.#restless.get(key);
    if (!fate) {
      fate = this.#onPlane({ ...shapeOf(cells), x: 0, y: 0 });
      if (fate.orbit || this.#restless.size < MOST_REMEMBERED)
        (fate.orbit ? this.#repeating : this.#restless).set(key, fate);
    }
    return this.#mayMeetEdge(fate, box) ? this.#inPlace(fate, cells, box) : fate;
  }

  #onPlane(shape: Shape): Fate {
    const { period, margin } = this.#round;
    const orbit = orbitOf(this.law, shape, this.setup.generation % 2, this.isOnFire ? IN_VAIN.period : period);
    for (const { width, height } of orbit.shift ? [] : orbit.phases) this.#computedInVain += (width + 4) * (height + 4);
    const isWidened = !orbit.shift && margin > 0;
    const envelope = envelopeOf(isWidened ? { phases: [...orbit.phases, filled(padded(shape, margin))] } : orbit);
    for (let at = 0; at < shape.states.length; at++) {
      const [x, y] = [at % shape.width, Math.floor(at / shape.width)];
      if (shape.states[at]) envelope.states[(y - envelope.y) * envelope.width + x - envelope.x] = 0;
    }
    const { states, ...extent } = envelope;
    return { orbit: orbit.shift && orbit, spread: cellsOf(envelope), extent };
  }

  /** On a plain torus that only matters to what reaches all the way round. */
  #mayMeetEdge({ extent }: Fate, corner: Point): boolean {
    const { surface } = this.setup;
    if (surface.edges === 'unbounded') return false;
    if (isPlainTorus(surface)) return extent.width + 2 > surface.width || extent.height + 2 > surface.height;
    return !contains(this.#field, padded(translate(extent, corner), 1));
  }

  #inPlace(onPlane: Fate, cells: CellList, box: Rect): Fate {
    const { law, setup } = this;
    const { orbit } = onPlane;
    const restless = { ...onPlane, orbit: undefined };
    if (cells.length > IN_PLACE.cells * 3 || (this.isOnFire && !orbit)) return restless;
    const start = new InPlace(setup.surface, cells);
    const isAsOnPlane = (now: InPlace, generations: number): boolean =>
      orbit !== undefined && now.equals(new InPlace(setup.surface, moved(cellsAfter(orbit, generations), box)));

    let isUnaffected = true;
    for (let done = 1, now = start; done <= IN_PLACE.period || isUnaffected; done++) {
      this.#computedInVain += orbit ? 0 : cells.length * IN_PLACE.cost;
      now = now.next(law, (setup.generation + done - 1) % 2);
      isUnaffected &&= isAsOnPlane(now, done);
      if (isUnaffected && done === orbit?.phases.length) return onPlane;
      if (!isUnaffected && done % law.beat === 0 && now.equals(start)) {
        return { isHeldByEdge: true, spread: [], extent: { ...boxOf(cells), x: 0, y: 0 } };
      }
      if (!isUnaffected && now.cells.length > 3 * cells.length + IN_PLACE.growth * 3) break;
    }
    return restless;
  }
}

function filled(area: Rect): Shape {
  return { ...area, states: new Uint8Array(area.width * area.height).fill(1) };
}

/** Equal keys mean equal shapes. The order of the cells may give one shape several keys. */
function keyOf(cells: CellList, { x, y, width, height }: Rect): number | string {
  let bits = width <= SMALL && height <= SMALL ? 0 : -1;
  for (let at = 0; at < cells.length && bits >= 0; at += 3) {
    bits = cells[at + 2] === 1 ? bits | (1 << ((cells[at + 1] - y) * SMALL + cells[at] - x)) : -1;
  }
  if (bits >= 0) return bits;
  const codes = new Uint16Array(cells.length);
  for (let at = 0; at < cells.length; at += 3) {
    codes[at] = cells[at] - x;
    codes[at + 1] = cells[at + 1] - y;
    codes[at + 2] = cells[at + 2];
  }
  return codes.join();
}
