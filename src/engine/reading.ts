import type { Field } from '../gpu/field.ts';
import { readBands } from '../gpu/passes/read.ts';
import { forEachWord } from '../life/bitmap.ts';
import { lowestBit } from '../life/bits.ts';
import { Cells } from '../life/cells.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { intersect, type Rect } from '../life/rect.ts';

/** A state a cell, top row first. What lies beyond the field is dead. */
export async function readStates(field: Field, area: Rect, options?: ProgressOptions): Promise<Uint8Array> {
  const states = allocate(area);
  const inside = intersect(area, field.cells);
  if (!inside) return states;
  const start = (inside.y - area.y) * area.width + inside.x - area.x;
  for await (const band of readBands(field, inside, options)) {
    forEachWord(band, (x, y, plane, bits) => {
      const first = start + y * area.width + x;
      for (let rest = bits; rest !== 0; rest &= rest - 1) states[first + lowestBit(rest)] |= 1 << plane;
    });
  }
  return states;
}

/** An area of the field, counted from the area's corner. */
export async function readCells(field: Field, area: Rect, options?: ProgressOptions): Promise<Cells> {
  const cells = new Cells();
  const inside = intersect(area, field.cells);
  if (!inside) return cells;
  // Words must fall on multiples of 32 from the corner, so they are shifted by what the field cut off.
  const [left, top] = [inside.x - area.x, inside.y - area.y];
  const shift = left % 32;
  for await (const band of readBands(field, inside, options)) {
    forEachWord(band, (x, y, plane, bits) => {
      cells.addWord(x + left - shift, y + top, plane, bits << shift);
      if (shift > 0) cells.addWord(x + left - shift + 32, y + top, plane, bits >>> (32 - shift));
    });
  }
  return cells;
}

function allocate({ width, height }: Rect): Uint8Array {
  try {
    return new Uint8Array(width * height);
  } catch {
    throw new LifeError('too-large', `${width}×${height} cells do not fit one array. Read them in smaller rectangles.`);
  }
}
