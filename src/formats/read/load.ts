import { LifeError } from '../../life/error.ts';
import { nextTask } from '../../life/next-task.ts';
import type { Pattern } from '../../life/pattern.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import { checkFileSize } from '../limits.ts';
import type { FurtherRules } from '../rules/rule-string.ts';
import { decodeText } from './decode.ts';
import type { Reading } from './draft.ts';
import { gunzip, isGzip } from './gunzip.ts';
import { isBinary } from './magic.ts';
import { recogniseText } from './text.ts';

const SLICE_MILLISECONDS = 10;
const CHUNK_BYTES = 2 ** 18;

/** Reads a pattern from text or bytes, gzipped or not, in slices between which the page stays alive. */
export async function loadPattern(
  source: string | ArrayBuffer | ArrayBufferView | Blob,
  { signal, onProgress }: ProgressOptions = {},
  further?: FurtherRules,
): Promise<Pattern> {
  let sliceStart = performance.now();
  const isSliceOver = (): boolean => performance.now() - sliceStart > SLICE_MILLISECONDS;

  async function pause(done: number): Promise<void> {
    onProgress?.(done);
    await nextTask();
    signal?.throwIfAborted();
    sliceStart = performance.now();
  }

  async function run<Result>(reading: Reading<Result>): Promise<Result> {
    signal?.throwIfAborted();
    for (;;) {
      const step = reading.next();
      if (step.done) return step.value;
      if (isSliceOver()) await pause(step.value);
    }
  }

  async function readText(text: string): Promise<Pattern> {
    const { format, readWith } = await run(recogniseText(text, further));
    return run(readWith(format === 'grid' ? (await import('./grid.ts').catch(notLoaded)).readGrid : format));
  }

  async function readBytes(bytes: Uint8Array): Promise<Pattern> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of isGzip(bytes) ? gunzip(bytes) : split(bytes)) {
      chunks.push(chunk);
      if (isSliceOver()) await pause(0);
    }
    if (!isBinary(chunks[0])) return readText(await run(decodeText(chunks)));
    return (await import('./binary.ts').catch(notLoaded)).readBinary(chunks, run);
  }

  signal?.throwIfAborted();
  const pattern = await (typeof source === 'string' ? readText(source) : readBytes(await toBytes(source)));
  onProgress?.(1);
  return pattern;
}

function notLoaded(): never {
  throw new LifeError('bad-pattern', 'This was taken for a grid or an image, whose reader could not be loaded.');
}

async function toBytes(source: ArrayBuffer | ArrayBufferView | Blob): Promise<Uint8Array> {
  if (source instanceof Blob) {
    checkFileSize(source.size);
    const buffer = await source.arrayBuffer().catch(() => {
      throw new LifeError('bad-argument', 'The file could not be read. It may be a folder, or have been moved.');
    });
    return new Uint8Array(buffer);
  }
  if (!ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer)) {
    throw new LifeError('bad-argument', 'A pattern must be text, bytes or a Blob.');
  }
  checkFileSize(source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

function* split(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}
