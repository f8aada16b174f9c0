import { LifeError } from './error.ts';
import type { Rect, Size } from './rect.ts';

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

/** The plainest surface with these edges. A Klein bottle gets its twist between the top and the bottom. */
export function surfaceOf(edges: Edges, { width, height }: Size): Surface {
  if (edges === 'unbounded') return UNBOUNDED;
  if (edges === 'sphere' && width !== height) {
    throw new LifeError('bad-argument', `A sphere must be square, not ${width}×${height}.`);
  }
  return edges === 'klein' ? { edges, width, height, twist: 'horizontal' } : { edges, width, height };
}

/** All of a surface, unless it is endless. */
export function wholeOf({ width, height }: Surface): Rect | undefined {
  return Number.isFinite(width + height) ? { x: 0, y: 0, width, height } : undefined;
}

/** A torus or a tube without a shift: a surface that looks the same from every cell. */
export function isPlainTorus({ edges, shiftX, shiftY }: Surface): boolean {
  return edges === 'torus' && !shiftX && !shiftY;
}

/** Every place on a surface at which a cell may lie. */
export function extentOf({ width, height }: Surface): Rect {
  const far = 2 ** 53;
  return {
    ...(width === Infinity ? { x: -far, width: 2 * far } : { x: 0, width }),
    ...(height === Infinity ? { y: -far, height: 2 * far } : { y: 0, height }),
  };
}
