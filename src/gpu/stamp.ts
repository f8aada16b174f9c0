import { createTexture } from 'twgl.js';
import stampSource from '../../shaders/stamp.frag.glsl?raw';
import { type Cells, TILE_SIDE, type Tile, WORDS_PER_PLANE, WORDS_PER_ROW } from '../life/cells.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { type Point, type Rect, translate, union } from '../life/rect.ts';
import type { Field } from './field.ts';
import { paint } from './paint.ts';
import { shader } from './shader.ts';
import { Slicer, type Work } from './slices.ts';
import { exactSampling } from './target.ts';

const STAMP = shader(stampSource);
/** A pattern goes up in squares of at most this many cells a side, and its empty squares not at all. */
const CHUNK_SIDE = 1024;

/** Sets a pattern's cells that are not dead, with its top-left corner at `position`. */
export function stamp(field: Field, cells: Cells, position: Point, options: ProgressOptions = {}): Promise<void> {
  const slicer = new Slicer();
  function* work(): Work {
    const chunks = chunksOf(cells);
    for (const [index, tiles] of chunks.entries()) {
      yield* stampChunk(field, tiles, position, slicer);
      options.onProgress?.((index + 1) / chunks.length);
    }
  }
  return slicer.run(field.device, work(), options.signal);
}

function chunksOf(cells: Cells): Tile[][] {
  const chunks = new Map<string, Tile[]>();
  for (const tile of cells.tileRows().flat()) {
    const key = `${Math.floor(tile.x / CHUNK_SIDE)},${Math.floor(tile.y / CHUNK_SIDE)}`;
    const chunk = chunks.get(key);
    if (chunk) chunk.push(tile);
    else chunks.set(key, [tile]);
  }
  return [...chunks.values()];
}

function* stampChunk(field: Field, tiles: Tile[], position: Point, slicer: Slicer): Work {
  const { gl } = field.device;
  const area = tiles.map(({ x, y }): Rect => ({ x, y, width: TILE_SIDE, height: TILE_SIDE })).reduce(union);
  const depth = Math.max(...tiles.map(({ words }) => words.length / WORDS_PER_PLANE));
  const [width, height] = [area.width / 32, area.height];
  const src = new Uint32Array(width * height * depth);
  for (const { x, y, words } of tiles) {
    for (let index = 0; index < words.length; index++) {
      const plane = Math.floor(index / WORDS_PER_PLANE);
      const row = y - area.y + Math.floor((index % WORDS_PER_PLANE) / WORDS_PER_ROW);
      src[(plane * height + row) * width + (x - area.x) / 32 + (index % WORDS_PER_ROW)] = words[index];
    }
  }
  const shape = { target: gl.TEXTURE_2D_ARRAY, internalFormat: gl.R32UI, width, height, depth };
  const bitmap = createTexture(gl, { ...shape, src, ...exactSampling(gl) });
  try {
    const placed = translate(area, position);
    const uniforms = { u_bitmap: bitmap, u_position: [placed.x, placed.y], u_bitmapSize: [width, height, depth] };
    yield* paint(field, { shader: STAMP, uniforms }, placed, slicer);
  } finally {
    gl.deleteTexture(bitmap);
  }
}
