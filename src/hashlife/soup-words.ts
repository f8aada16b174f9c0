import { DENSITY_BITS, type Soup, scramble, thresholdOf } from '../life/soup.ts';

/** Gives the 32 cells of a soup from a multiple of 32 rightward, just as `shaders/soup.frag.glsl` does. */
export function soupWords(soup: Soup): (x: number, y: number) => number {
  const threshold = thresholdOf(soup);
  return (x, y) => {
    let [below, equal] = [0, -1];
    // The cells draw their numbers a digit at a time, for as long as the threshold has a digit left that is not 0.
    for (let digit = 0, rest = threshold; rest !== 0; digit++) {
      const key = scramble(scramble(soup.seed) + digit + 1);
      const drawn = scramble(scramble(key ^ y) + scramble(~key ^ (x >> 5)));
      const worth = 1 << (DENSITY_BITS - 1 - digit);
      if (rest & worth) below |= equal & ~drawn;
      equal &= rest & worth ? drawn : ~drawn;
      rest &= ~worth;
    }
    return below;
  };
}
