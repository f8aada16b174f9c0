import { type Edit, wipes } from '../engine/change.ts';
import { areaFilledBy, placements } from '../engine/placement.ts';
import { bitmapsOf } from '../life/bitmap.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { EMPTY } from '../life/soup.ts';
import { Tree } from '../life/tree.ts';
import { pourSoup } from './passes/soup.ts';
import { stamp } from './passes/stamp.ts';
import type { WindowedField } from './windowed-field.ts';
/** An abort leaves the edits half made, so only a field that is still being built may be given a signal. */
export async function applyEdits(
  held: WindowedField,
  all: readonly Edit[],
  options: ProgressOptions = {},
): Promise<void> {
  const lastWipe = all.findLastIndex((edit) => wipes(edit, held.surface));
  const edits = all.slice(Math.max(0, lastWipe));
  // Nothing after this can fail, short of a lost context.
  await held.makeRoom(areaFilledBy(edits, held.setup), lastWipe < 0);

  const { field, window, surface } = held;
  for (const edit of edits) {
    if (edit.kind === 'clear') await pourSoup(field, EMPTY, field.cells, window);
    else if (edit.kind === 'soup') await pourSoup(field, edit.soup, held.toField(edit.area), window);
    else if (edit.kind === 'bitmap') await stamp(field, edit.bitmap, held.toField({ x: 0, y: 0 }));
    else {
      const bounds = edit.cells.bounds();
      if (!bounds) continue;
      let count = 0;
      for (const bitmap of edit.cells instanceof Tree ? edit.cells.bitmaps() : bitmapsOf(edit.cells)) {
        options.signal?.throwIfAborted();
        for (const position of placements(bounds, edit.position, surface)) {
          await stamp(field, bitmap, held.toField(position), edit.erase);
        }
        // Waiting now and then keeps the page alive and the GPU's queue short.
        if (++count % 4 === 0) await field.device.finished();
        options.onProgress?.(Math.min(1, (bitmap.y + bitmap.height) / (bounds.y + bounds.height)));
      }
    }
  }
  await field.device.finished();
  field.checkExists();
}
