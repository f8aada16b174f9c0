import type { CellReader } from '../engine/engine.ts';
import { readCells } from '../engine/reading.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { intersect, type Point, padded, type Rect } from '../life/rect.ts';
import { unit } from './stroke.ts';

export interface LiveCell extends Point {
  readonly state: number;
}

/** A pattern of up to this many cells can be handled cell by cell without a pause. */
export const FEW_CELLS = 10_000;
/** How far round a place `nearestCell` looks, in turn. */
const REACHES = [16, 128, 1024];

/** The cells of an area that are not dead. */
export async function listCells(field: CellReader, area: Rect, options?: ProgressOptions): Promise<LiveCell[]> {
  const list: LiveCell[] = [];
  (await readCells(field, area, options)).forEachRun((x, y, length, state) => {
    for (let at = x; at < x + length; at++) list.push({ x: area.x + at, y: area.y + y, state });
  });
  return list;
}

/** The cell nearest to a place, or if all are far away, one in the pattern's top row. */
export async function nearestCell(field: CellReader, place: Point, signal?: AbortSignal): Promise<Point | undefined> {
  const { bounds } = await field.measure(signal);
  if (!bounds) return undefined;
  const distance = ({ x, y }: Point): number => Math.hypot(x - place.x, y - place.y);
  for (const area of [
    ...REACHES.map((reach) => intersect(padded(unit(place), reach), bounds)),
    { ...bounds, height: 1 },
  ]) {
    const cells = area ? await listCells(field, area, { signal }) : [];
    if (cells.length > 0) return cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }
  return undefined;
}
