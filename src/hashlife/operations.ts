import type { Edit } from '../engine/change.ts';
import { bitmapsOf } from '../life/bitmap.ts';
import { translate } from '../life/rect.ts';
import { Tree } from '../life/tree.ts';
import type { Operation } from './universe.ts';

/** Copying this much into a message takes about a millisecond. */
const BATCH_BYTES = 2 ** 19;

/** Some edits as messages for the worker, of which there is at least one. */
export function* batchesOf(edits: readonly Edit[]): Generator<Operation[], void> {
  let batch: Operation[] = [];
  let bytes = 0;
  for (const edit of edits) {
    for (const operation of operationsOf(edit)) {
      batch.push(operation);
      bytes += operation.kind === 'bitmap' ? operation.bitmap.words.byteLength : 0;
      if (bytes < BATCH_BYTES) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
  }
  yield batch;
}

function* operationsOf(edit: Edit): Generator<Operation, void> {
  if (edit.kind !== 'stamp') return yield edit;
  const { cells, position, erase } = edit;
  if (cells instanceof Tree) return yield { kind: 'tree', tree: cells.data, position, erase };
  for (const bitmap of bitmapsOf(cells))
    yield { kind: 'bitmap', bitmap: { ...bitmap, ...translate(bitmap, position) }, erase };
}
