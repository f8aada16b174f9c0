/** The bit of the cell itself in a neighbourhood. From 256 down to 1 the bits are NW N NE, W C E, SW S SE. */
export const CENTRE = 16;
export const NEIGHBOURHOODS = 512;
/** The state of History and Super that kills what touches it. */
export const WALL = 6;

interface Named {
  /** The spelling that Golly writes, without an edge suffix, such as `B3/S23`. */
  readonly name: string;
  /** Unless a table says otherwise, state 1 is alive, and a dying cell passes through the others back to 0. */
  readonly states: number;
  /** Set if only some of the eight cells around count: a hexagon's six, or von Neumann's four. */
  readonly neighbourhood?: 'H' | 'V';
  /** Tells apart two rules of one name. */
  readonly digest?: string;
  /** The rule file that defines it, unless its name is enough. */
  readonly file?: string;
  /** Whether it is a History or Super rule, in which the odd states are alive and the rest of a state is a mark. */
  readonly hasMarks?: boolean;
  readonly appearance?: Appearance;
}

/** How the states of a rule table are shown. */
export interface Appearance {
  /** Red, green and blue for each state, and then how far that covers the theme's colour for a live or a dead cell. */
  readonly colours: Uint8Array;
  /** What replaces the theme's colours, as 0xRRGGBB by role, where the rule brings a background. */
  readonly palette?: Readonly<Record<string, number>>;
  readonly names: readonly (string | undefined)[];
}

/** A rule of birth and survival that looks only at the eight cells around. */
export interface LifeLikeRule extends Named {
  readonly range?: undefined;
  /** 1 for each neighbourhood whose centre is born or survives. A B0 rule stands here as written, not substituted. */
  readonly table: Uint8Array;
}

export type Interval = readonly [least: number, most: number];

/** Larger than Life. It goes by the count of live cells within some range, the cell itself among them. */
export interface LargerRule extends Named {
  readonly range: number;
  /** Moore's square, von Neumann's diamond, or a circle. */
  readonly shape: 'M' | 'N' | 'C';
  readonly birth: readonly Interval[];
  readonly survival: readonly Interval[];
}

/** Any rule of the eight cells around, as a tree that asks for their states one by one. */
export interface TreeRule extends Named {
  readonly range?: undefined;
  /** The cells in the order in which they are asked for. They are numbered in reading order, so the centre is 4. */
  readonly inputs: readonly number[];
  /** A node has an entry for each state. One below `states` is the centre's next state, and any other is where a node begins. */
  readonly tree: Uint32Array;
  readonly root: number;
}

export type Rule = LifeLikeRule | LargerRule | TreeRule;

/** Equal only for rules that are the same. */
export function identityOf({ name, digest = '' }: Rule): string {
  return name + digest;
}

/** How many bits hold any of this many states. */
export function planesFor(states: number): number {
  return Math.max(1, 32 - Math.clz32(states - 1));
}

/** B0 without S8: the true background is alive in odd generations, which are held inverted so that it stays dead. */
export function strobes(rule: Rule): boolean {
  return 'table' in rule && rule.table[0] === 1 && rule.table[NEIGHBOURHOODS - 1] === 0;
}
