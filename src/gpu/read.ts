import readSource from '../../shaders/read.frag.glsl?raw';
import { TILE_SIDE } from '../life/cells.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Rect } from '../life/rect.ts';
import { sides } from './device.ts';
import type { Field } from './field.ts';
import { shader } from './shader.ts';
import { readTexels, Target } from './target.ts';

/** Some rows of a field as a bitmap for each bit of the state: 32 cells a word, bit 0 leftmost. */
export interface Band {
  /** The first row, counted from the top of the area that was asked for. */
  readonly top: number;
  readonly rows: number;
  readonly wordsPerRow: number;
  readonly planes: readonly Uint32Array[];
}

const READ = shader(readSource);
const CELLS_PER_TEXEL = 128;
const CELLS_PER_BAND = 2 ** 21;
const MAX_ROWS = 2048;

/** Reads an area of the field a band at a time, so that memory does not grow with it. */
export async function* readBands(field: Field, area: Rect, options: ProgressOptions = {}): AsyncGenerator<Band> {
  const width = Math.ceil(area.width / CELLS_PER_TEXEL);
  const fitting = Math.ceil(CELLS_PER_BAND / area.width / TILE_SIDE) * TILE_SIDE;
  const bitmap = new Target(field.device, 'RGBA32UI', { width, height: Math.min(fitting, MAX_ROWS, area.height) });
  try {
    for (let top = 0; top < area.height; top += bitmap.height) {
      options.signal?.throwIfAborted();
      const rows = Math.min(bitmap.height, area.height - top);
      const texels = { x: 0, y: 0, width, height: rows };
      const planes = Array.from({ length: field.layout.planes }, (_, plane) => {
        bitmap.draw(READ, { ...field.uniforms(), u_area: sides({ ...area, y: area.y + top }), u_plane: plane }, texels);
        return readTexels(field.device, bitmap.framebuffer, texels, new Uint32Array(width * rows * 4));
      });
      yield { top, rows, wordsPerRow: width * 4, planes: await Promise.all(planes) };
      options.onProgress?.((top + rows) / area.height);
    }
  } finally {
    bitmap.dispose();
  }
}

/** Visits each word that has a cell set. `x` and `y` count from the corner of the area that was asked for. */
export function forEachWord(band: Band, visit: (x: number, y: number, plane: number, bits: number) => void): void {
  for (const [plane, words] of band.planes.entries()) {
    for (let row = 0, index = 0; row < band.rows; row++) {
      for (let word = 0; word < band.wordsPerRow; word++, index++) {
        if (words[index] !== 0) visit(word * 32, band.top + row, plane, words[index]);
      }
    }
  }
}
