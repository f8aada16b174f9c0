import { LifeError } from '../../life/error.ts';
import { checkFileSize } from '../limits.ts';

/** A browser inflates whatever it is fed at once, and that can grow a thousandfold. */
const FEED_BYTES = 2 ** 12;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export async function* gunzip(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  let fed = 0;
  const zipped = new ReadableStream<BufferSource>({
    pull(controller): void {
      controller.enqueue(bytes.slice(fed, fed + FEED_BYTES));
      fed += FEED_BYTES;
      if (fed >= bytes.length) controller.close();
    },
  });
  const reader = zipped.pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (let size = 0; ; ) {
      const { value } = await reader.read().catch(() => {
        throw new LifeError('bad-pattern', 'This gzip file is damaged or cut short.');
      });
      if (!value) return;
      size += value.length;
      checkFileSize(size);
      yield value;
    }
  } finally {
    // Cancelling a damaged stream repeats its error, which has been reported.
    await reader.cancel().catch(() => undefined);
  }
}
