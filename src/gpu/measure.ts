import measureSource from '../../shaders/measure.frag.glsl?raw';
import { between, type Rect, union } from '../life/rect.ts';
import type { Field } from './field.ts';
import { TILE } from './layout.ts';
import { shader } from './shader.ts';
import { Slicer, type Work } from './slices.ts';
import { readTexels, Target } from './target.ts';

export interface Measurement {
  /** Cells that are not dead, so dying ones too. */
  readonly population: number;
  /** The smallest rectangle around them. */
  readonly bounds?: Rect;
}

const MEASURE = shader(measureSource);
const MAX_BLOCKS_A_SIDE = 128;
const LEAST_BLOCK = 128;

/** The GPU measures blocks. The sum is finished here, since it can pass 32 bits. */
export async function measure(field: Field, signal?: AbortSignal): Promise<Measurement> {
  const { device, cells } = field;
  const [blockWidth, blockHeight] = [cells.width, cells.height].map(
    (side) => Math.ceil(side / MAX_BLOCKS_A_SIDE / LEAST_BLOCK) * LEAST_BLOCK,
  );
  const width = Math.ceil(cells.width / blockWidth);
  const height = Math.ceil(cells.height / blockHeight);
  const blocks = new Target(device, 'RGBA32UI', { width, height });
  const slicer = new Slicer();
  const cost = (blockWidth / TILE.width) * (blockHeight / TILE.height) * field.layout.planes;
  function* work(): Work {
    for (const band of slicer.bands(blocks, cost)) {
      blocks.draw(MEASURE, { ...field.uniforms(), u_block: [blockWidth, blockHeight] }, band);
      yield band.width * band.height * cost;
    }
  }

  let texels: Uint32Array;
  try {
    await slicer.run(device, work(), signal);
    texels = await readTexels(device, blocks.framebuffer, blocks, new Uint32Array(width * height * 4));
  } finally {
    blocks.dispose();
  }

  let population = 0;
  let bounds: Rect | undefined;
  for (let block = 0; block < width * height; block++) {
    const [count, columns, rows] = texels.subarray(block * 4);
    if (count === 0) continue;
    const x = (block % width) * blockWidth;
    const y = Math.floor(block / width) * blockHeight;
    population += count;
    const found = between(x + (columns & 0xffff), y + (rows & 0xffff), x + (columns >>> 16) + 1, y + (rows >>> 16) + 1);
    bounds = union(bounds, found);
  }
  return { population, bounds };
}
