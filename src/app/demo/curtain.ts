import { signal } from '@preact/signals';

/** Whether the field is hidden between two scenes. */
export const curtain = signal(false);
