import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { findPeriod, MAX_SEARCH } from '../analysis/period.ts';
import type { Simulation } from './run.ts';

/** A way this long is worth a look for a period now and then. */
const LONG_WAY = 100_000;
const FIRST_STRETCH = 4096;
const LEAST_SEARCH_MS = 250;
const SEARCH_SHARE = 0.2;

/** Goes to any generation of the run, backward or forward. An abort leaves the field on an exact one. */
export function goTo(simulation: Simulation, generation: number, options: ProgressOptions = {}): Promise<void> {
  return simulation.run(options.signal, async (signal) => {
    const { playhead, journal } = simulation;
    const from = simulation.generation;
    const report = (): void => options.onProgress?.((simulation.generation - from) / (generation - from));
    const repeats = (): boolean => journal.entries[playhead.applied - 1].cycle !== undefined;

    for (
      let stretch = FIRST_STRETCH;
      generation - simulation.generation > LONG_WAY + stretch && !repeats();
      stretch *= 2
    ) {
      const start = performance.now();
      await simulation.seek(simulation.generation + stretch, { signal, onProgress: report });
      const maxMilliseconds = Math.max(LEAST_SEARCH_MS, (performance.now() - start) * SEARCH_SHARE);
      await findPeriod(playhead, { maxGenerations: MAX_SEARCH, maxMilliseconds, signal }).catch((error) => {
        // Without room to look for a period, the way is simply stepped.
        if (!(error instanceof LifeError && error.code === 'too-large')) throw error;
      });
    }
    await simulation.seek(generation, { signal, onProgress: generation > from ? report : options.onProgress });
  });
}
