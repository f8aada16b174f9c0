import { inject } from 'vitest';

const isWide = inject('isWide');

/** The first for `npm test`, and the second for the sweeps. */
export const byWidth = <Value>(quick: Value, wide: Value) => (isWide ? wide : quick);
/** Cases that only the sweeps run. */
export const wideOnly = <Case>(...cases: Case[]) => byWidth([], cases);
