import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Count } from '../../run/population-counter.ts';
import type { Session } from '../session.ts';

/** A small field is counted again sooner than this after an edit, so its figure does not flicker under the pen. */
const GRACE_MS = 250;

/** The latest count, unless the field is halted and has changed since. */
export function shownCount({ count, revision, generation, running }: Session): ReadonlySignal<Count | undefined> {
  const isBehind = computed(() => count.value?.revision !== revision.value);
  const isOverdue = signal(false);
  effect(() => {
    isOverdue.value = false;
    if (!count.value || !isBehind.value) return;
    const timer = setTimeout(() => (isOverdue.value = true), GRACE_MS);
    return () => clearTimeout(timer);
  });
  return computed(() =>
    running.value || (count.value?.generation === generation.value && !isOverdue.value) ? count.value : undefined,
  );
}
