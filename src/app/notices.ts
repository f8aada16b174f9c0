import { signal } from '@preact/signals';
import type { ProgressOptions } from '../life/progress.ts';

export interface Notice {
  readonly kind: 'error' | 'warning' | 'info';
  readonly text: string;
  readonly action?: { readonly label: string; run(): void };
  /** Whether it is about the page. Any other is about the field on show, and goes when that does. */
  readonly outlastsField?: boolean;
}

/** Something slow that the user is waiting for. */
export interface Task {
  readonly label: string;
  readonly done: number;
  readonly cancelLabel: string;
  cancel(): void;
}

const MAX_NOTICES = 3;
const INFO_MS = 4000;
/** What ends sooner shows no progress bar, which would only flicker. */
const QUICK_MS = 200;

export const notices = signal<readonly (Notice & { readonly shownAt: number })[]>([]);
export const tasks = signal<readonly Task[]>([]);

/** Plain news goes away by itself. Anything else stays until it is dismissed. */
export function notify(told: Notice): Notice {
  const notice = { ...told, shownAt: performance.now() };
  notices.value = [...notices.peek().filter(({ text }) => text !== notice.text), notice].slice(-MAX_NOTICES);
  if (notice.kind === 'info' && !notice.action) setTimeout(() => dismiss(notice), INFO_MS);
  return notice;
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

/** Those that have been on show for less than some milliseconds stay. */
export function dismissThoseAboutField(leastMs: number): void {
  notices.value = notices
    .peek()
    .filter(({ outlastsField, shownAt }) => outlastsField || performance.now() - shownAt < leastMs);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  notify({ kind: 'error', text: messageOf(error) });
}

/** Runs something with progress and a way to cancel, and reports its failure. Resolves with whether it succeeded. */
export async function attempt(
  label: string,
  work: (options: Required<ProgressOptions>) => Promise<unknown>,
  { cancelLabel = 'Cancel', stop = new AbortController(), quickMs = QUICK_MS } = {},
): Promise<boolean> {
  let task: Task = { label, cancelLabel, done: 0, cancel: () => stop.abort() };
  const others = (): Task[] => tasks.peek().filter(({ cancel }) => cancel !== task.cancel);
  const timer = setTimeout(() => (tasks.value = [...others(), task]), quickMs);
  const onProgress = (done: number): void => {
    task = { ...task, done: Math.min(Math.max(done || 0, 0), 1) };
    tasks.value = tasks.peek().map((each) => (each.cancel === task.cancel ? task : each));
  };
  try {
    await work({ signal: stop.signal, onProgress });
    return true;
  } catch (error) {
    if (!stop.signal.aborted) report(error);
    return false;
  } finally {
    clearTimeout(timer);
    tasks.value = others();
  }
}
