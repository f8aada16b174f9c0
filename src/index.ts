export { createLife, type LifeOptions, type OpenOptions, openLife } from './api/create.ts';
export type { Life } from './api/life.ts';
export { type Pattern, parsePattern } from './api/pattern.ts';
export type { CensusEntry, Settlement } from './life/census.ts';
export { LifeError, type LifeErrorCode } from './life/error.ts';
export type { Period } from './life/period.ts';
export type { Edges } from './life/surface.ts';
