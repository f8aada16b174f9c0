import type { Copy } from '../engine/engine.ts';
import type { Growth } from '../life/period.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { range } from '../life/range.ts';
import { sift } from './census/ash.ts';
import { moves } from './census/orbit.ts';
import { boxOf, type CellList, looksLike, shapeOf } from './census/shape.ts';

/** The smoke of a puffer can take thousands of generations to reach its full length. */
const UNCOUNTED_SHARE = 0.6;
/** The population must have grown evenly for this many of its periods. */
const LEAST_PERIODS = 4;
/** It may repeat sooner than the cells do, which come back turned or mirrored. */
const TURNS = 4;
const FIRST_STAGE = 128;
const MOST_CELLS = 200_000;
const MOST_AREA = 2 ** 20;

/**
 * Looks for a gun or a puffer, up to some generations from where a copy stands: a population that grows evenly, and a
 * part that is no ash and that keeps coming back.
 */
export async function findGrowth(
  copy: Copy,
  generations: number,
  { signal, onProgress }: ProgressOptions,
): Promise<Growth | undefined> {
  const start = copy.engine.generation;
  const from = start + Math.floor(generations * UNCOUNTED_SHARE);
  const populations: number[] = [];
  // In stages, so that a pattern that explodes is given up early.
  for (let done = 1; copy.engine.generation < from; done *= 2) {
    await copy.goTo(Math.min(start + done * FIRST_STAGE, from), signal);
    if ((await copy.engine.measure(signal)).population > MOST_CELLS) return undefined;
  }
  await copy.goTo(start + generations, signal, (first, counts) => {
    populations.splice(first - from - 1, counts.length, ...counts);
    onProgress?.((first - start) / generations);
  });
  const beat = range(1, Math.floor(populations.length / LEAST_PERIODS)).find((lag) => growsEvenly(populations, lag));
  if (!beat) return undefined;

  const look = async (after: number): Promise<{ source: CellList; ships: number }> => {
    await copy.goTo(start + generations + after, signal);
    const { unsettled, groups } = await sift(copy.engine, { signal }, { isQuick: true });
    const ships = [...groups].reduce((sum, [orbit, corners]) => sum + (moves(orbit) ? corners.length / 2 : 0), 0);
    return { source: unsettled.count * 3 === unsettled.cells.length ? unsettled.cells : [], ships };
  };
  const isShape = (cells: CellList): boolean =>
    cells.length > 0 && boxOf(cells).width * boxOf(cells).height <= MOST_AREA;
  const before = await look(0);
  if (!isShape(before.source)) return undefined;
  const first = shapeOf(before.source);
  for (const period of range(1, TURNS * beat + 1).filter((each) => (TURNS * beat) % each === 0)) {
    const { source, ships } = await look(period);
    const later = isShape(source) && shapeOf(source);
    if (later && looksLike(later, first)) {
      return { period, dx: later.x - first.x, dy: later.y - first.y, sendsShips: ships > before.ships };
    }
  }
  return undefined;
}

function growsEvenly(populations: readonly number[], lag: number): boolean {
  const gain = populations[lag] - populations[0];
  return gain > 0 && populations.every((population, at) => at < lag || population - populations[at - lag] === gain);
}
