import type { Palette } from '../engine/picture.ts';
import type { Rule } from '../life/rule.ts';

/** The red, green and blue of each state, as the screen shows them. */
export function stateColours({ dead, alive, dying, spent }: Palette, { states, appearance }: Rule): number[][] {
  const channels = (colour: number): number[] => [16, 8, 0].map((shift) => (colour >> shift) & 255);
  const mixed = (from: number, to: ArrayLike<number>, share: number): number[] =>
    channels(from).map((old, index) => Math.round(old + (to[index] - old) * share));
  return Array.from({ length: states }, (_, state) => {
    const own = appearance?.colours.subarray(state * 4);
    if (own) return mixed(state === 1 ? alive : dead, own, own[3] / 255);
    return state < 2
      ? channels(state === 1 ? alive : dead)
      : mixed(spent, channels(dying), (states - state) / (states - 2));
  });
}
