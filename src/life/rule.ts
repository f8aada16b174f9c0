/** The bit of the cell itself in a neighbourhood. From 256 down to 1 the bits are NW N NE, W C E, SW S SE. */
export const CENTRE = 16;
export const NEIGHBOURHOODS = 512;

export interface Rule {
  /** The spelling that Golly writes, without an edge suffix, such as `B3/S23`. */
  readonly name: string;
  /** Above 2 this is a Generations rule: state 1 is alive, and a dying cell passes through the others back to 0. */
  readonly states: number;
  /** 1 for each neighbourhood whose centre is born or survives. A B0 rule stands here as written, not substituted. */
  readonly table: Uint8Array;
}

/** How many bits hold any of this many states. */
export function planesFor(states: number): number {
  return Math.max(1, 32 - Math.clz32(states - 1));
}

/** B0 without S8: the true background is alive in odd generations, which are held inverted so that it stays dead. */
export function strobes({ table }: Rule): boolean {
  return table[0] === 1 && table[NEIGHBOURHOODS - 1] === 0;
}
