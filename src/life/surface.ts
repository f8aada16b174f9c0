export const EDGES = ['torus', 'plane', 'klein', 'cross', 'sphere', 'unbounded'] as const;
export type Edges = (typeof EDGES)[number];

/**
 * The shape of a field: its size, and what lies beyond its edges.
 * A finite axis counts from 0. An infinite one is signed: a torus or a plane may have one, `unbounded` has two.
 */
export interface Surface {
  readonly edges: Edges;
  readonly width: number;
  readonly height: number;
  /** Which pair of a Klein bottle's edges is joined with a twist: `horizontal` is the top and the bottom. */
  readonly twist?: 'horizontal' | 'vertical';
  /** How far the top and bottom edges are shifted against each other, as in Golly's `:T30+5,20`. */
  readonly shiftX?: number;
  /** The same for the left and right edges, as in `:T30,20+5`. */
  readonly shiftY?: number;
}

export const UNBOUNDED: Surface = { edges: 'unbounded', width: Infinity, height: Infinity };
