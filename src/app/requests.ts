import type { ProgressOptions } from '../life/progress.ts';
import { attempt, tasks } from './notices.ts';
/** A newer request of one of these kinds replaces an older one. Not so an edit, which is never dropped unasked. */
export type RequestKind = 'open' | 'travel' | 'copy' | 'paste' | 'identify' | 'census' | 'csv' | 'edit';

/** An edit shows progress only after this long, or a Cancel button could appear under the pen. */
const QUICK_EDIT_MS = 3000;

/** What the user has asked for that is waiting or under way. */
export class Requests {
  readonly #pending = new Map<AbortController, RequestKind | undefined>();

  /** Resolves with whether the job succeeded. A failure is reported, and a cancellation is not. */
  async make(
    label: string,
    job: (options: Required<ProgressOptions>) => Promise<unknown>,
    kind?: RequestKind,
    cancelLabel?: string,
  ): Promise<boolean> {
    const stop = new AbortController();
    if (kind) this.cancel(kind);
    if (kind !== 'edit') this.#pending.set(stop, kind);
    try {
      return await attempt(label, job, { stop, cancelLabel, quickMs: kind === 'edit' ? QUICK_EDIT_MS : undefined });
    } finally {
      this.#pending.delete(stop);
    }
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  /** Whether something that can be stopped has taken long enough to show. Components follow it as a signal. */
  get isSlow(): boolean {
    return tasks.value.length > 0 && this.isBusy;
  }

  has(kind: RequestKind): boolean {
    return [...this.#pending.values()].includes(kind);
  }

  /** Those of one kind, or else all but the edits. */
  cancel(kind?: RequestKind): void {
    for (const [stop, itsKind] of this.#pending) if (!kind || kind === itsKind) stop.abort();
  }
}
