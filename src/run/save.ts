import { createWriter, type FileFormat } from '../formats/write/write.ts';
import { readBands } from '../gpu/passes/read.ts';
import { forEachWord } from '../life/bitmap.ts';
import { Cells } from '../life/cells.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Simulation } from './run.ts';
import type { World } from '../gpu/windowed-field.ts';

/** Browsers cannot hold a much longer string. */
const MAX_TEXT_LENGTH = 500_000_000;

/** A file's text in pieces, a band of the field each, so that a huge one is never held whole. */
async function* pieces(world: World, format: FileFormat, options: ProgressOptions): AsyncGenerator<string> {
  const { bounds } = await world.measure(options.signal);
  const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  const writer = createWriter(format, {
    comments: [],
    ...world.credits,
    ...world.setup,
    width,
    height,
    position: { x, y },
  });
  for await (const band of bounds ? readBands(world.field, world.toField(bounds), options) : []) {
    const cells = new Cells();
    forEachWord(band, (left, row, plane, bits) => cells.addWord(left, row, plane, bits));
    yield writer.add(cells);
  }
  yield writer.finish();
}

export function saveBlob(simulation: Simulation, format: FileFormat, options?: ProgressOptions): Promise<Blob> {
  return simulation.run(options?.signal, async (signal) => {
    // A browser can keep blobs on disk, which it cannot do with strings.
    const parts: Blob[] = [];
    for await (const text of pieces(simulation.world, format, { ...options, signal })) parts.push(new Blob([text]));
    return new Blob(parts, { type: 'text/plain' });
  });
}

export function saveRle(
  simulation: Simulation,
  options?: ProgressOptions,
  maxLength = MAX_TEXT_LENGTH,
): Promise<string> {
  return simulation.run(options?.signal, async (signal) => {
    let rle = '';
    for await (const text of pieces(simulation.world, 'rle', { ...options, signal })) {
      if (rle.length + text.length > maxLength) {
        throw new LifeError('too-large', "This field's RLE is too long for a string. Save it as a file.");
      }
      rle += text;
    }
    return rle;
  });
}
