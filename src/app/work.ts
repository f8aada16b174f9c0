import type { Pose } from '../board/camera.ts';
import type { ThemeName } from '../board/themes.ts';
import type { Lesson } from '../editor/lessons.ts';
import type { Count } from '../run/population-counter.ts';
import type { Run } from '../run/run.ts';
import { PopulationLog } from './population-log.ts';

export interface Caption {
  readonly title?: string;
  readonly sentence?: string;
  readonly hasCounter: boolean;
}

/** A scene of the tour, as it is being played. */
export interface Act {
  readonly caption?: Caption;
  /** Plays on for some milliseconds. False once it is over. */
  advance(milliseconds: number): boolean;
}

/** A run in the page, with all that belongs to it and ends with it. */
export class Work {
  /** Whether it is the user's own, and not a scene, a lesson or a link. Only such work is autosaved. */
  isOwn = false;
  lesson: Lesson | undefined;
  /** Whether it began as the teaching board, whatever its size is now. */
  isBoard = false;
  act: Act | undefined;
  /** Whether the link in the address opened it. */
  isLinked = false;
  /** Keeps it in the browser's store, once that has begun. */
  saver: { saveSoon(): void; flush(): void; savePreview(count: Count): void } | undefined;
  /** How it was being shown when another took its place. */
  leftWith: { speed: number; theme: ThemeName } | undefined;
  readonly populations = new PopulationLog();
  /** How each of its surfaces was last seen, for when undo or a rewind brings that one back. */
  readonly views = new Map<string, Pose>();

  constructor(readonly run: Run) {
    run.on('edit', ({ isUsers }) => (this.isOwn ||= isUsers));
    let before = { setup: run.setup, changes: run.changedAt.length };
    run.on('history', () => {
      // Undoing a stretch of running alters no generation.
      const now = { setup: run.setup, changes: run.changedAt.length };
      if (now.setup !== before.setup || now.changes !== before.changes) this.populations.forgetFrom(run.generation);
      before = now;
    });
  }

  /** Whether it is a scene of the tour, with no change of the user's left standing in it. */
  get isOnTour(): boolean {
    return this.act !== undefined && !(this.isOwn && this.run.hasChanges);
  }
}
