import { DENSITY_BITS, type Soup } from '../life/soup.ts';

/** The definition of soup: a cell draws a 16-bit number, highest bit first, and lives if it is below the density. */
export function soupCell({ density, seed }: Soup, x: number, y: number): number {
  let drawn = 0;
  for (let digit = 0; digit < DENSITY_BITS; digit++) {
    const key = scramble(scramble(seed) + digit + 1);
    const word = scramble(scramble(key ^ y) + scramble(~key ^ (x >> 5)));
    drawn = drawn * 2 + ((word >>> (x & 31)) & 1);
  }
  return drawn < Math.round(density * 2 ** DENSITY_BITS) ? 1 : 0;
}

/** The finishing step of Austin Appleby's MurmurHash3. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
