import { bytesOf, formatBytes } from '../gpu/layout.ts';
import { LifeError } from '../life/error.ts';
import { openWorld } from './editing.ts';
import { Playhead } from '../timeline/timeline.ts';
import { Recorder } from '../timeline/checkpoints.ts';

/** Lends copies of a field, at its present moment, to be run at will. The field itself is not touched. */
export async function withCopies<Result>(
  original: Playhead,
  count: number,
  signal: AbortSignal,
  use: (copies: Playhead[]) => Promise<Result>,
): Promise<Result> {
  const { world, journal, moment } = original;
  const bytes = bytesOf(world.field.layout) * (count + 1);
  if (bytes > world.budget.field) {
    throw new LifeError(
      'too-large',
      `This works on copies of the field, and so needs ${formatBytes(bytes)}: more than the budget.`,
    );
  }
  const latest = journal.baseFor(moment);
  if (latest.applied !== moment.applied || latest.generation !== moment.generation) {
    await original.recorder.take(world, moment.applied, signal);
  }

  const copies: Playhead[] = [];
  try {
    const { opening, applied } = journal.baseFor(moment);
    while (copies.length < count) {
      const recorder = new Recorder(journal);
      recorder.enabled = false;
      const copy = new Playhead(
        await openWorld(world.field.device, world.budget, opening, { signal }),
        applied,
        recorder,
      );
      copies.push(copy);
      await copy.seek(moment, { signal });
    }
    return await use(copies);
  } finally {
    for (const copy of copies) copy.world.dispose();
  }
}
