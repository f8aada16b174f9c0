import type { Point, Rect, Size } from '../life/rect.ts';
/** A rectangle of device pixels that looks at a field. (x, y) is the field's point at its top-left corner. */
export interface View extends Point, Size {
  /** Device pixels a cell. */
  readonly scale: number;
}

export const PALETTE_ROLES = ['outside', 'dead', 'trail', 'glow', 'alive', 'fresh', 'dying', 'spent', 'grid'] as const;
/** Colours as 0xRRGGBB. */
export type Palette = Readonly<Record<(typeof PALETTE_ROLES)[number], number>>;

/** A small view of the whole field, in the corner of the screen. */
export interface Minimap {
  /** In CSS pixels. */
  readonly place: Rect;
  readonly view: View;
}

/** What to draw of a field. The views are in the surface's coordinates. */
export interface Frame {
  readonly view: View;
  /** Device pixels a CSS pixel. */
  readonly ratio: number;
  readonly theme: { readonly palette: Palette; readonly trails: boolean };
  /** With it the field's edges and grid lines are drawn. Without, the field melts into its background. */
  readonly drafting: boolean;
  readonly minimap?: Minimap;
  /** Whether a theme with trails also gets its glow. */
  readonly glows: boolean;
  /** In milliseconds, by which heat fades at high speeds. */
  readonly time: number;
  /** Whether the GPU's time is wanted for stepping. */
  readonly hurried: boolean;
}
