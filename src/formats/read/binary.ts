import type { Pattern } from '../../life/pattern.ts';
import { readNpy, readPbm } from './arrays.ts';
import type { Reading } from './draft.ts';
import { readImage } from './image.ts';
import { isImage } from './image-size.ts';

/** Takes a reading to its end in slices. */
export type Run = <Result>(reading: Reading<Result>) => Promise<Result>;

/** Reads a file for which `isBinary` holds. */
export async function readBinary(chunks: Uint8Array[], run: Run): Promise<Pattern> {
  const bytes = new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
  if (isImage(bytes)) return readImage(bytes, run);
  return run(bytes[0] === 0x93 ? readNpy(bytes) : readPbm(bytes));
}
