import type { CellReader } from '../engine/engine.ts';
import { planesOf } from '../life/bitmap.ts';
import { bitCount, lowestBit } from '../life/bits.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Point, Rect, Size } from '../life/rect.ts';

/** Some cells at about one place. */
export interface Spot extends Point {
  readonly count: number;
}

/** Where a large pattern is densest is judged on a grid of this many squares a side. */
const GRID = 64;

/** The cells of an area up to some state, as a spot for each square of the grid, at the first of them there. */
export async function spotsIn(
  field: CellReader,
  area: Rect,
  highest: number,
  options: ProgressOptions,
): Promise<Spot[]> {
  const squares: { x: number; y: number; count: number }[] = [];
  const square = (at: number, first: number, side: number): number => Math.floor(((at - first) * GRID) / side);
  for await (const band of field.read(area, options)) {
    const { words, wordsPerRow } = band;
    const [planes, perPlane] = [planesOf(band), wordsPerRow * band.height];
    for (let index = 0; index < perPlane; index++) {
      let [occupied, kept] = [0, -1];
      for (let plane = 0; plane < planes; plane++) {
        const bits = words[plane * perPlane + index];
        occupied |= bits;
        kept = (highest >> plane) & 1 ? kept | ~bits : kept & ~bits;
      }
      if ((occupied & kept) === 0) continue;
      const [x, y] = [
        band.x + (index % wordsPerRow) * 32 + lowestBit(occupied),
        band.y + Math.floor(index / wordsPerRow),
      ];
      const at = square(y, area.y, area.height) * GRID + square(x, area.x, area.width);
      squares[at] ??= { x, y, count: 0 };
      squares[at].count += bitCount(occupied & kept);
    }
  }
  return Object.values(squares);
}

/** The spots in the window of some size that holds the most cells. */
export function densestWindow(spots: readonly Spot[], { width, height }: Size): Spot[] {
  const byRow = spots.toSorted((a, b) => a.y - b.y);
  let best = { count: 0, spots: [] as Spot[], from: 0, to: 0 };
  // Some best window has a spot on its left side, and one on its top.
  for (const left of new Set(spots.map(({ x }) => x))) {
    const strip = byRow.filter(({ x }) => x >= left && x < left + width);
    for (let from = 0, to = 0, count = 0; from < strip.length; count -= strip[from++].count) {
      while (to < strip.length && strip[to].y < strip[from].y + height) count += strip[to++].count;
      if (count > best.count) best = { count, spots: strip, from, to };
    }
  }
  return best.spots.slice(best.from, best.to);
}
