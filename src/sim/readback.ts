import type { Field } from '../gpu/field.ts';
import { forEachWord, readBands } from '../gpu/read.ts';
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
      for (let rest = bits; rest !== 0; rest &= rest - 1) states[first + 31 - Math.clz32(rest & -rest)] |= 1 << plane;
    });
  }
  return states;
}

/** An area within the field, a band at a time, each counted from the area's corner. */
export async function* readCellBands(field: Field, area: Rect, options?: ProgressOptions): AsyncGenerator<Cells> {
  for await (const band of readBands(field, area, options)) {
    const cells = new Cells();
    forEachWord(band, (x, y, plane, bits) => cells.addWord(x, y, plane, bits));
    yield cells;
  }
}

function allocate({ width, height }: Rect): Uint8Array {
  try {
    return new Uint8Array(width * height);
  } catch {
    throw new LifeError('too-large', `${width}×${height} cells do not fit one array. Read them in smaller rectangles.`);
  }
}
