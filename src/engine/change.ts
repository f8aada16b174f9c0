import type { Bitmap } from '../life/bitmap.ts';
import type { Cells } from '../life/cells.ts';
import type { Credits, Pattern } from '../life/pattern.ts';
import type { Point, Rect } from '../life/rect.ts';
import type { Rule } from '../life/rule.ts';
import type { Soup } from '../life/soup.ts';
import type { Surface } from '../life/surface.ts';

/** A change to some cells, in the surface's coordinates. Stamps and bitmaps leave alone what is dead in them. */
export type Edit =
  | { readonly kind: 'soup'; readonly soup: Soup; readonly area: Rect }
  | { readonly kind: 'stamp'; readonly cells: Cells; readonly position: Point; readonly erase?: boolean }
  | { readonly kind: 'bitmap'; readonly bitmap: Bitmap }
  | { readonly kind: 'clear' };

/** An empty field. */
export interface Setup {
  readonly surface: Surface;
  readonly rule: Rule;
  readonly generation: number;
  readonly credits?: Credits;
}

/** The same cells under another rule or on another surface, moved by `shift`. Those that fall outside are cut off. */
export interface Conversion {
  readonly surface: Surface;
  readonly rule: Rule;
  readonly shift: Point;
}

/** Anything that happens to a field other than stepping. It is a plain value, so it can be replayed and stored. */
export interface Change {
  readonly start?: Setup;
  readonly convert?: Conversion;
  readonly edits: readonly Edit[];
}

/** A change that does not depend on what came before it. */
export interface Opening extends Change {
  readonly start: Setup;
}

export function openingOf({ surface, rule, generation, name, author, comments, cells, position }: Pattern): Opening {
  return {
    start: { surface, rule, generation, credits: { name, author, comments } },
    edits: [{ kind: 'stamp', cells, position }],
  };
}
