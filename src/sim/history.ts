import type { ProgressOptions } from '../life/progress.ts';
import { applyEdits } from './editing.ts';
import type { Moment } from '../timeline/history.ts';
import type { Simulation } from '../run/run.ts';

/** Returns to just before the latest change, at its generation. */
export function undo(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  const { journal } = simulation;
  const choose = (): Moment | undefined => {
    const { entries, live } = journal;
    let first = live - 1;
    while (entries[first].gesture && entries[first - 1]?.gesture === entries[first].gesture) first--;
    return first > 0 ? { applied: first, generation: entries[first].generation } : undefined;
  };
  return revise(simulation, options, choose, (from) => {
    const { displaced = [] } = journal.entries[from.applied];
    if (displaced.length === 0) return;
    journal.setAside.push({ from, entries: journal.entries.slice(from.applied) });
    journal.branch(from, displaced);
  });
}

export function redo(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  const { journal } = simulation;
  const backToBranch = (): Moment | undefined =>
    journal.live < journal.entries.length ? undefined : journal.setAside.at(-1)?.from;
  const onward = (): Moment | undefined => {
    const { entries } = journal;
    let last = journal.live;
    while (entries[last]?.gesture && entries[last + 1]?.gesture === entries[last].gesture) last++;
    return last < entries.length ? journal.after(last) : undefined;
  };
  const steps = [
    revise(simulation, options, backToBranch, (from) => {
      journal.branch(from, journal.setAside.pop()?.entries ?? []);
      journal.live = from.applied;
    }),
    revise(simulation, options, onward),
  ];
  return Promise.all(steps).then(() => {});
}

/** Returns to the run's first generation. Changes made after it are undone, so that running on does not repeat them. */
export function reset(simulation: Simulation, options?: ProgressOptions): Promise<void> {
  return revise(simulation, options, () => simulation.journal.momentAt(simulation.journal.runStart().generation));
}

/** Moves to a moment and makes it the end of the live entries. */
function revise(
  simulation: Simulation,
  options: ProgressOptions | undefined,
  choose: () => Moment | undefined,
  arrived?: (at: Moment) => void,
): Promise<void> {
  const { journal, playhead } = simulation;
  let to: Moment | undefined;
  return simulation.run(options?.signal, async (signal) => {
    to ??= choose();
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
      arrived?.(to);
      simulation.furthest = Math.max(simulation.generation, journal.after(journal.live - 1).generation);
    } finally {
      // A cancelled replay may have stopped in another run, which then becomes the present one.
      const { applied } = playhead;
      if (applied > journal.live || applied < journal.runStart().applied) journal.live = applied;
    }
  });
}
