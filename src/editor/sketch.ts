import type { CellReader } from '../engine/engine.ts';
import { readCells } from '../engine/reading.ts';
import { Cells } from '../life/cells.ts';
import type { Rect, Size } from '../life/rect.ts';
import { expanded, type PatternCells } from '../life/tree.ts';
import { topCells } from './live-cells.ts';

/** A small picture of a pattern, as the rows of its live pixels: where each begins, and its length. */
export interface Sketch extends Size {
  readonly runs: readonly (readonly [x: number, y: number, length: number])[];
}

const MOST_PIXELS = 64;
/** A pattern of more cells a side is shown only in part. */
const MOST_CELLS = 256;

export function sketchOf(cells: PatternCells, size: Size): Sketch {
  const shrink = Math.ceil(Math.max(size.width, size.height, 1) / MOST_PIXELS);
  const small = new Cells();
  expanded(cells).forEachRun((x, y, length) => {
    const left = Math.floor(x / shrink);
    small.setRun(left, Math.floor(y / shrink), Math.ceil((x + length) / shrink) - left, 1);
  });
  const runs: [number, number, number][] = [];
  small.forEachRun((x, y, length) => runs.push([x, y, length]));
  return { width: Math.ceil(size.width / shrink), height: Math.ceil(size.height / shrink), runs };
}

/** Of the whole pattern if it is small, and otherwise of the cells around one in its top row. */
export async function sketchField(field: CellReader, bounds: Rect | undefined): Promise<Sketch> {
  if (!bounds) return { width: 0, height: 0, runs: [] };
  if (Math.max(bounds.width, bounds.height) <= MOST_CELLS) return sketchOf(await readCells(field, bounds), bounds);
  const top = await topCells(field, bounds, bounds.x + Math.floor(bounds.width / 2));
  const { x, y } = top[top.length >> 1] ?? bounds;
  const area = { x: x - MOST_PIXELS / 2, y, width: MOST_PIXELS, height: MOST_PIXELS };
  return sketchOf(await readCells(field, area), area);
}
