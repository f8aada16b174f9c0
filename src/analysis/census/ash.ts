import type { Setup } from '../../engine/change.ts';
import type { CellReader } from '../../engine/engine.ts';
import { nextTask } from '../../life/next-task.ts';
import { type ProgressOptions, stageOf } from '../../life/progress.ts';
import { type Fate, Fates, type Round } from './fates.ts';
import { type Law, lawOf } from './law.ts';
import type { Orbit } from './orbit.ts';
import { splitOffShip } from './passing.ts';
import { boxOf, type CellList } from './shape.ts';
import { Terrain } from './terrain.ts';

/** A field, taken apart into groups of cells that repeat by themselves. */
export interface Ash {
  readonly setup: Setup;
  readonly law: Law;
  /** For each shape of group, the corners at which it lies: an x and a y each. */
  readonly groups: ReadonlyMap<Orbit, readonly number[]>;
  /** The cells that repeat only thanks to an edge, and those that were not seen to repeat. */
  readonly heldByEdges: Leftover;
  readonly unsettled: Leftover;
  /** Whether all the cells are in groups, and no group is within another's reach during its present period. */
  readonly isCalm: boolean;
}

export interface Leftover {
  count: number;
  /** The first few of them. */
  readonly cells: CellList;
}

/** Most groups need only the first, and fires merge before the last. */
const ROUNDS: Round[] = [
  [16, 0],
  [16, 3],
  [64, 0],
  [64, 5],
  [256, 0],
  [256, 8],
  [256, 16],
  [256, 0],
].map(([period, margin]) => ({ period, margin }));
const MOST_LEFTOVERS = 2 ** 14;
const SLICE_MS = 20;

/**
 * Cells form a group if they are near enough to share a neighbour. Each group is followed by itself, and wherever it
 * gets to counts as its own in the next round. So the parts of an oscillator find one another, and so do objects that
 * are about to meet. A quick sifting leaves the rounds out.
 */
export async function sift(reader: CellReader, options: ProgressOptions, { isQuick = false } = {}): Promise<Ash> {
  const { setup } = reader;
  const law = lawOf(setup.rule);
  const terrain = await Terrain.read(reader, law, stageOf(options, 0, 0.2));
  const fates = new Fates(law, setup);
  const groups = new Map<Orbit, number[]>();
  const [heldByEdges, unsettled] = [0, 1].map((): Leftover => ({ count: 0, cells: [] }));

  function remove(cells: CellList, { orbit }: Fate, x: number, y: number): void {
    for (let at = 0; at < cells.length; at += 3) terrain.take(cells[at], cells[at + 1]);
    if (!orbit) note(heldByEdges, cells);
    else if (!groups.get(orbit)?.push(x, y)) groups.set(orbit, [x, y]);
  }

  const looksAhead = (): boolean => !isQuick && !fates.isOnFire && !terrain.hasPassedOver;
  let [hasSpread, isRestless] = [true, false];
  for (const [index, round] of ROUNDS.entries()) {
    if (!(hasSpread || isRestless) || !looksAhead()) break;
    [hasSpread, isRestless] = [false, false];
    fates.round = round;
    const spread = (cells: CellList): void => {
      if (!looksAhead()) return;
      const box = boxOf(cells);
      const fate = fates.of(cells, box);
      isRestless ||= !fate.orbit && !fate.isHeldByEdge;
      for (let at = 0; at < fate.spread.length; at += 3) {
        if (terrain.reach(box.x + fate.spread[at], box.y + fate.spread[at + 1])) hasSpread = true;
      }
    };
    await inSlices(terrain.groups('reach', spread), stageOf(options, 1 - 0.8 / (index + 1), 1 - 0.8 / (index + 2)));
  }

  const takeIfRepeating = (cells: CellList): boolean => {
    const box = boxOf(cells);
    const fate = fates.of(cells, box);
    if (fate.orbit || fate.isHeldByEdge) remove(cells, fate, box.x, box.y);
    return Boolean(fate.orbit || fate.isHeldByEdge);
  };
  if (looksAhead()) await inSlices(terrain.groups('reach', takeIfRepeating), stageOf(options, 0.92, 0.96));
  const isCalm = terrain.population === 0 && heldByEdges.count === 0 && !hasSpread;

  // What a fire may reach is still an object for now.
  fates.round = ROUNDS[0];
  const takeOrNote = (cells: CellList): void => {
    if (takeIfRepeating(cells)) return;
    const parts = looksAhead() && splitOffShip(fates, cells);
    if (parts) parts.forEach(takeIfRepeating);
    else note(unsettled, cells);
  };
  if (terrain.population > 0) await inSlices(terrain.groups('live', takeOrNote), stageOf(options, 0.96, 1));
  unsettled.count = terrain.population;
  return { setup, law, groups, heldByEdges, unsettled, isCalm };
}

function note(leftover: Leftover, cells: CellList): void {
  leftover.count += cells.length / 3;
  leftover.cells.push(...cells.slice(0, Math.max(0, MOST_LEFTOVERS * 3 - leftover.cells.length)));
}

/** Keeps the page alive, and lets the work be cancelled. */
export async function inSlices(work: Iterable<number>, { signal, onProgress }: ProgressOptions): Promise<void> {
  let start = performance.now();
  for (const done of work) {
    if (performance.now() - start < SLICE_MS) continue;
    onProgress?.(done);
    await nextTask();
    signal?.throwIfAborted();
    start = performance.now();
  }
}
