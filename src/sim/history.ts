import type { ProgressOptions } from '../life/progress.ts';
import { applyEdits } from './editing.ts';
import type { Journal, Moment } from './journal.ts';
import type { Simulation } from './simulation.ts';

/** Returns to just before the latest change, at its generation. */
export function undo(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  return revise(simulation, options, ({ entries, live }) => {
    let first = live - 1;
    while (entries[first].gesture && entries[first - 1]?.gesture === entries[first].gesture) first--;
    return first > 0 ? { applied: first, generation: entries[first].generation } : undefined;
  });
}

export function redo(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  return revise(simulation, options, (journal) => {
    const { entries } = journal;
    let last = journal.live;
    while (entries[last]?.gesture && entries[last + 1]?.gesture === entries[last].gesture) last++;
    return last < entries.length ? journal.after(last) : undefined;
  });
}

/** Returns to the run's first generation. Changes made after it are undone, so that running on does not repeat them. */
export function reset(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  return revise(simulation, options, (journal) => journal.momentAt(journal.runStart().generation));
}

/** Moves to a moment and makes it the end of the live entries. */
function revise(
  simulation: Simulation,
  options: ProgressOptions | undefined,
  choose: (journal: Journal) => Moment | undefined,
): Promise<void> {
  const { journal, playhead } = simulation;
  let to: Moment | undefined;
  return simulation.run(options?.signal, async (signal) => {
    to ??= choose(journal);
    if (!to) return;
    const undone = journal.entries.slice(to.applied, playhead.applied);
    try {
      if (undone.every(({ inverse, generation }) => inverse && generation === simulation.generation)) {
        for (const { inverse = [] } of undone.reverse()) await applyEdits(playhead.world, inverse);
        playhead.applied -= undone.length;
      }
      await playhead.seek(to, { ...options, signal });
      await simulation.device.finished();
      journal.live = to.applied;
      simulation.furthest = simulation.generation;
    } finally {
      // A cancelled replay may have stopped in another run, which then becomes the present one.
      const { applied } = playhead;
      if (applied > journal.live || applied < journal.runStart().applied) journal.live = applied;
    }
  });
}
