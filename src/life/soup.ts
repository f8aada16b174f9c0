/** Random cells that depend only on these two numbers and on each cell's coordinates. */
export interface Soup {
  /** The chance that a cell is alive, from 0 to 1. It is rounded to a multiple of 1/65536. */
  readonly density: number;
  /** A whole number from 0 to 4294967295. */
  readonly seed: number;
}

export const DENSITY_BITS = 16;
export const MAX_SEED = 2 ** 32 - 1;

/** The two ends of soup, which fill and clear. */
export const FULL: Soup = { density: 1, seed: 0 };
export const EMPTY: Soup = { density: 0, seed: 0 };

/** A cell lives if the number that it draws is below this. */
export function thresholdOf({ density }: Soup): number {
  return Math.round(density * 2 ** DENSITY_BITS);
}

/** Whether it is neither empty nor full. */
export function isRandom(soup: Soup): boolean {
  return thresholdOf(soup) % 2 ** DENSITY_BITS > 0;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * MAX_SEED);
}

/** The finishing step of Austin Appleby's MurmurHash3. */
export function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
