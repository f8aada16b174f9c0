import type { Pose } from '../board/camera.ts';
import type { Lesson } from '../editor/lessons.ts';
import type { Run } from '../run/run.ts';
import { PopulationLog } from './population-log.ts';
/** A run in the page, with all that belongs to it and ends with it. */
export class Work {
  /** Whether it is the user's own, and not a scene, a lesson or a link. Only such work is autosaved. */
  isOwn = false;
  lesson: Lesson | undefined;
  /** Keeps it in the browser's store, once that has begun. */
  saver: { saveSoon(): void; flush(): void } | undefined;
  readonly populations = new PopulationLog();
  /** How each of its surfaces was last seen, for when undo or a rewind brings that one back. */
  readonly views = new Map<string, Pose>();

  constructor(readonly run: Run) {
    run.on('edit', () => (this.isOwn = true));
    run.on('history', () => this.populations.forgetFrom(run.generation));
  }
}
