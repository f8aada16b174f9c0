import type { Point, Rect } from '../life/rect.ts';
import type { Surface } from '../life/surface.ts';

export interface Resizing {
  readonly shift: Point;
  /** Whether some cells would fall outside the new field. */
  readonly cuts: boolean;
}

/** Keeps the middle of a field in the middle, and gives way from that where it saves cells from being cut off. */
export function planResize(bounds: Rect | undefined, from: Surface, to: Surface): Resizing {
  const along = (start: number, side: number, before: number, after: number): number => {
    if (after === Infinity || after === before) return 0;
    const centred = Math.floor((after - side) / 2) - start;
    if (before === Infinity || side > after) return centred;
    return Math.min(Math.max(Math.trunc((after - before) / 2), 0 - start), after - side - start);
  };
  const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  return {
    shift: { x: along(x, width, from.width, to.width), y: along(y, height, from.height, to.height) },
    cuts: width > to.width || height > to.height,
  };
}
