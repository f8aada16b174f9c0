import { signal } from '@preact/signals';

/** The name of the tour's present scene. */
export const caption = signal<string | undefined>(undefined);
/** Whether the field is hidden between two scenes. */
export const curtain = signal(false);
