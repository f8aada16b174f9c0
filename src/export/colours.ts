import type { Palette } from '../engine/picture.ts';
import { mixed } from '../life/mixed.ts';
import type { Rule } from '../life/rule.ts';

/** The red, green and blue of each state, as the screen shows them. */
export function stateColours({ dead, alive, dying, spent }: Palette, { states, appearance }: Rule): number[][] {
  const channels = (colour: number): number[] => [16, 8, 0].map((shift) => (colour >> shift) & 255);
  return Array.from({ length: states }, (_, state) => {
    const own = appearance?.colours.subarray(state * 4);
    if (own) return mixed(channels(state === 1 ? alive : dead), own, own[3] / 255);
    return state < 2
      ? channels(state === 1 ? alive : dead)
      : mixed(channels(spent), channels(dying), (states - state) / (states - 2));
  });
}
