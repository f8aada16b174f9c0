/** The neighbourhood bits, clockwise from north. */
const RING = [128, 64, 8, 1, 2, 4, 32, 256];

/** For 1 to 4 neighbours, one arrangement of each letter, as places on the ring. */
const ARRANGEMENTS = [
  'c1 e0',
  'a01 c13 e02 i04 k03 n15',
  'a012 c135 e024 i017 j016 k025 n013 q015 r014 y035',
  'a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145',
].map((row) => row.split(' '));

const ALL_NEIGHBOURS = RING.reduce((sum, bit) => sum + bit);
const LETTERS = new Map<number, string>();

for (const [letter, ...places] of ARRANGEMENTS.flat()) {
  for (const mirror of [1, -1]) {
    for (const turn of [0, 2, 4, 6]) {
      const neighbours = places.reduce((sum, place) => sum + RING[(mirror * Number(place) + turn) & 7], 0);
      LETTERS.set(neighbours, letter);
      // Five to seven neighbours take the letter of their gaps.
      if (places.length < 4) LETTERS.set(ALL_NEIGHBOURS - neighbours, letter);
    }
  }
}

/** Hensel's letters for this many neighbours, in alphabetical order. There are none for 0 and 8. */
export function lettersFor(count: number): string[] {
  return ARRANGEMENTS[Math.min(count, 8 - count) - 1]?.map(([letter]) => letter) ?? [];
}

/** The letter of a neighbourhood, whatever its centre. It is empty for 0 and 8 neighbours. */
export function letterOf(neighbourhood: number): string {
  return LETTERS.get(neighbourhood & ALL_NEIGHBOURS) ?? '';
}
