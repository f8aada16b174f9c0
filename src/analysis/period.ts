import { stepWithFingerprints } from '../gpu/passes/fingerprints.ts';
import { Slicer } from '../gpu/gl/slices.ts';
import type { Cycle, Period } from '../life/period.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { type Point, translate } from '../life/rect.ts';
import { strobes } from '../life/rule.ts';
import { isPlainTorus } from '../life/surface.ts';
import { isShiftOf } from './compare.ts';
import type { Playhead } from '../timeline/timeline.ts';
import { withCopies } from '../sim/scratch.ts';
import type { World } from '../gpu/windowed-field.ts';

export interface Search extends ProgressOptions {
  readonly signal: AbortSignal;
  readonly maxGenerations: number;
  readonly maxMilliseconds?: number;
}

/** Each generation's fingerprint is kept, which is what finds the very first repeat. */
export const MAX_SEARCH = 1_000_000;
const MAX_BATCH = 256;
const MAX_SHIFTS_TRIED = 25;

/**
 * Looks for a repeat within some generations from now, on copies of the field. Hashes suggest one, and a comparison of
 * every cell proves it. The journal remembers it, so that later generations can be reached by a jump.
 */
export async function findPeriod(playhead: Playhead, search: Search): Promise<Cycle | undefined> {
  const { journal, applied } = playhead;
  const { signal } = search;
  const entry = journal.entries[applied - 1];
  entry.cycle ??= await withCopies(playhead, 2, signal, async ([earlier, later]) => {
    const holds = async ({ period, dx, dy, since }: Period): Promise<boolean> => {
      await earlier.seek({ applied, generation: since }, { signal });
      await later.seek({ applied, generation: since + period }, { signal });
      return isShiftOf(later.world, earlier.world, { x: dx, y: dy }, signal);
    };

    for await (const suspect of repeats(later, search)) {
      if (!(await holds(suspect))) continue;
      const diedOut = (await later.world.measure(signal)).population === 0;
      let found = suspect;
      for (const shorter of shorterPeriods(suspect, later.world)) {
        if (!(await holds(shorter))) continue;
        found = shorter;
        break;
      }
      return { ...found, diedOut, since: await earliest(found, journal.after(applied - 1).generation, holds) };
    }
    return undefined;
  });
  return entry.cycle;
}

/** Pairs of generations with the same fingerprint. The playhead may be moved between one and the next. */
async function* repeats(playhead: Playhead, search: Search): AsyncGenerator<Period> {
  const { maxGenerations: limit, maxMilliseconds = Infinity, signal, onProgress } = search;
  const deadline = performance.now() + maxMilliseconds;
  const { applied, generation: first } = playhead.moment;
  const { surface } = playhead.world;
  const mayMove = (length: number): boolean => length === Infinity || isPlainTorus(surface);
  const seen = new Map<string, Point & { generation: number }>();
  const slicer = Slicer.beside(playhead.world.field.device);

  for (let generation = first; generation <= first + limit && performance.now() < deadline; ) {
    await playhead.seek({ applied, generation }, { signal });
    const { world } = playhead;
    const { kernel, horizon } = await world.prepareToStep(signal);
    const safeGenerations = horizon.generation - generation;
    const count = Math.min(first + limit + 1 - generation, safeGenerations, 16 + generation - first, MAX_BATCH);
    const { field, window } = world;
    for (const { bounds, hash } of await stepWithFingerprints(field, kernel, count, slicer, signal)) {
      const { x, y, width, height } = bounds ? translate(bounds, window) : { x: 0, y: 0, width: 0, height: 0 };
      const fixed = [mayMove(surface.width) || x, mayMove(surface.height) || y, strobes(world.rule) && generation % 2];
      const key = [hash, width, height, ...fixed].join();
      const before = seen.get(key);
      if (before) {
        const period = generation - before.generation;
        const [dx, dy] = [nearest(x - before.x, surface.width), nearest(y - before.y, surface.height)];
        yield { period, dx, dy, since: before.generation };
      }
      seen.set(key, { generation: generation++, x, y });
    }
    onProgress?.(Math.min(1, (generation - first) / limit));
  }
}

/** The shorter way round a torus. */
function nearest(shift: number, length: number): number {
  return length === Infinity ? shift : shift - Math.round(shift / length) * length;
}

/** A pattern that lies across the seam of a torus has no steady bounding box, so a repeat found may be a multiple. */
function* shorterPeriods({ period, dx, dy, since }: Period, { surface, rule }: World): Generator<Period> {
  if (!isPlainTorus(surface)) return;
  for (let part = 1; part < period; part++) {
    if (period % part !== 0 || (strobes(rule) && part % 2 === 1)) continue;
    // Nothing moves more than a cell a generation, and nothing is said to move that could stand still.
    const shifts = (total: number, length: number): number[] =>
      Array.from({ length: 2 * part + 1 }, (_, index) => (index % 2 ? (index + 1) / 2 : 0 - index / 2)).filter(
        (shift) => Math.abs(shift) * 2 <= length && (shift * (period / part) - total) % length === 0,
      );
    const candidates = shifts(dx, surface.width).flatMap((x) =>
      shifts(dy, surface.height).map((y) => ({ dx: x, dy: y })),
    );
    for (const shift of candidates.slice(0, MAX_SHIFTS_TRIED)) yield { period: part, ...shift, since };
  }
}

/** Once a period holds it holds for good, so where it began is found by bisection. */
async function earliest(found: Period, first: number, holds: (period: Period) => Promise<boolean>): Promise<number> {
  let [low, high] = [first, found.since];
  // Nearly always the generation before already fails.
  for (let since = high - 1; low < high; since = Math.floor((low + high) / 2)) {
    if (await holds({ ...found, since })) high = since;
    else low = since + 1;
  }
  return high;
}
