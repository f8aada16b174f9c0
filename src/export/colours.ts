import type { Palette } from '../engine/picture.ts';

/** Red, green and blue for each state, as the screen shows them without trails. */
export function stateColours({ dead, alive, dying, spent }: Palette, states: number): number[][] {
  const channels = (colour: number): number[] => [16, 8, 0].map((shift) => (colour >> shift) & 255);
  return Array.from({ length: states }, (_, state) => {
    if (state < 2) return channels(state === 1 ? alive : dead);
    const young = (states - state) / (states - 2);
    return channels(spent).map((old, index) => Math.round(old + (channels(dying)[index] - old) * young));
  });
}
