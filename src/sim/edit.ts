import type { Cells } from '../life/cells.ts';
import type { Point, Rect } from '../life/rect.ts';
import type { Soup } from '../life/soup.ts';

/** A change to a field other than stepping. Every one is a plain value, in the surface's coordinates. */
export type Edit =
  | { readonly kind: 'soup'; readonly soup: Soup; readonly area: Rect }
  | { readonly kind: 'stamp'; readonly cells: Cells; readonly position: Point }
  | { readonly kind: 'clear' };
