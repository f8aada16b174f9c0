import type { Reading } from './draft.ts';

/** Turns bytes into text: UTF-16 by its mark or its zero bytes, else UTF-8, and if that fails, Latin-1. */
export function* decodeText(chunks: readonly Uint8Array[]): Reading<string> {
  const [first, second] = chunks[0] ?? [];
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return yield* decodeAs('utf-16le', chunks);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return yield* decodeAs('utf-16be', chunks);
  const hasUtf8Mark = first === 0xef && second === 0xbb;
  try {
    return yield* decodeAs('utf-8', chunks, !hasUtf8Mark);
  } catch {
    return yield* decodeAs('windows-1252', chunks);
  }
}

function* decodeAs(encoding: string, chunks: readonly Uint8Array[], fatal = false): Reading<string> {
  const decoder = new TextDecoder(encoding, { fatal });
  const pieces: string[] = [];
  for (const chunk of chunks) {
    pieces.push(decoder.decode(chunk, { stream: true }));
    yield 0;
  }
  pieces.push(decoder.decode());
  return pieces.join('');
}
