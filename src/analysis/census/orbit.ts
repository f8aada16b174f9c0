import { type Point, type Rect, union } from '../../life/rect.ts';
import type { Law } from './law.ts';
import { type CellList, cellsOf, looksLike, type Shape, shapeOf } from './shape.ts';

/** What some cells do when they are left alone on the plane. */
export interface Orbit {
  /** From their present generation on: one period if they repeat, and otherwise as far as they were followed. */
  readonly phases: readonly Shape[];
  /** How far they move in a period, if they repeat. */
  readonly shift?: Point;
}

/** The most cells that one trial may compute. */
const MOST_WORK = 2 ** 22;
/** Cells that spread this much further than they began are taken for a fire. */
const MOST_GROWTH = 40;

/** Follows a shape, which is at some generation, until it is back or plainly will not be. */
export function orbitOf(
  law: Law,
  shape: Shape,
  generation: number,
  longestPeriod: number,
  mostGrowth = MOST_GROWTH,
): Orbit {
  const phases = [shape];
  for (let work = 0, now = shape; phases.length <= longestPeriod; phases.push(now)) {
    work += now.states.length;
    const next = work < MOST_WORK && nextShape(law, now, generation + phases.length - 1);
    if (!next || Math.max(next.width - shape.width, next.height - shape.height) > mostGrowth) break;
    if (phases.length % law.beat === 0 && looksLike(next, shape)) {
      return { phases, shift: { x: next.x - shape.x, y: next.y - shape.y } };
    }
    // What has turned into something else that repeats cannot come back.
    if ([2, 4].some((back) => phases.length > back && looksLike(next, phases[phases.length - back]))) break;
    now = next;
  }
  return { phases };
}

export function moves({ shift }: Orbit): boolean {
  return shift !== undefined && (shift.x !== 0 || shift.y !== 0);
}

/** Every place that is alive in any phase, and in the first one of the next period. */
export function envelopeOf({ phases, shift }: Orbit): Shape {
  const all = shift ? [...phases, { ...phases[0], x: phases[0].x + shift.x, y: phases[0].y + shift.y }] : phases;
  const { x, y, width, height } = all.reduce<Rect>(union, all[0]);
  const states = new Uint8Array(width * height);
  for (const phase of all) {
    for (let row = 0, from = 0; row < phase.height; row++) {
      const start = (phase.y - y + row) * width + phase.x - x;
      for (let column = 0; column < phase.width; column++) states[start + column] |= phase.states[from++];
    }
  }
  return { x, y, width, height, states };
}

/** The cells of an orbit that repeats, some generations from its first phase. They may be earlier ones. */
export function cellsAfter({ phases, shift = { x: 0, y: 0 } }: Orbit, generations: number): CellList {
  const laps = Math.floor(generations / phases.length);
  return cellsOf(phases[generations - laps * phases.length], { x: laps * shift.x, y: laps * shift.y });
}

/** Whether some cells, at some generation, become just some others. */
export function leadsTo(law: Law, cells: CellList, later: CellList, generation: number): boolean {
  const [next, expected] = [nextShape(law, shapeOf(cells), generation), shapeOf(later)];
  const isSeparate = (shape: Shape, list: CellList): boolean => cellsOf(shape).length === list.length;
  return next?.x === expected.x && next.y === expected.y && looksLike(next, expected) && isSeparate(expected, later);
}

function nextShape(law: Law, { x, y, width, height, states }: Shape, generation: number): Shape | undefined {
  const stride = width + 4;
  const grid = new Uint8Array(stride * (height + 4));
  for (let row = 0, from = 0; row < height; row++) {
    for (let column = 0; column < width; column++) grid[(row + 2) * stride + column + 2] = states[from++];
  }
  const cells: CellList = [];
  for (let row = 1; row < height + 3; row++) {
    for (let column = 1; column < width + 3; column++) {
      const state = law.next(grid, row * stride + column, stride, generation);
      if (state) cells.push(x + column - 2, y + row - 2, state);
    }
  }
  return cells.length > 0 ? shapeOf(cells) : undefined;
}
