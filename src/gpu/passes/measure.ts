import measureSource from '../../../shaders/measure.frag.glsl?raw';
import type { Measurement } from '../../engine/engine.ts';
import { between, type Rect, union } from '../../life/rect.ts';
import type { Field } from '../field.ts';
import type { Uniforms } from '../gl/device.ts';
import { type Shader, shader } from '../gl/shader.ts';
import { Slicer, type Work } from '../gl/slices.ts';
import { readTexels, Target } from '../gl/target.ts';
import { TILE } from '../layout.ts';

const MEASURE = shader(measureSource);
const MAX_BLOCKS_A_SIDE = 128;
const LEAST_BLOCK = 128;

/** A field cut into blocks, with a texel for each. */
export class Blocks {
  readonly target: Target;
  readonly size: [number, number];
  readonly #field: Field;

  constructor(field: Field) {
    const { width, height } = field.cells;
    const blockFor = (side: number): number => Math.ceil(side / MAX_BLOCKS_A_SIDE / LEAST_BLOCK) * LEAST_BLOCK;
    this.#field = field;
    this.size = [blockFor(width), blockFor(height)];
    const count = { width: Math.ceil(width / this.size[0]), height: Math.ceil(height / this.size[1]) };
    this.target = new Target(field.device, 'RGBA32UI', count);
  }

  /** Runs a shader that reads the cells of each block. */
  *draw(slicer: Slicer, pass: Shader = MEASURE, uniforms: Uniforms = {}): Work {
    const cost = (this.size[0] / TILE.width) * (this.size[1] / TILE.height) * this.#field.layout.planes;
    for (const band of slicer.bands(this.target, cost)) {
      this.target.draw(pass, { ...this.#field.uniforms(), ...uniforms, u_block: this.size }, band);
      yield band.width * band.height * cost;
    }
  }
}

export function measure(field: Field, signal?: AbortSignal): Promise<Measurement> {
  const slicer = Slicer.beside(field.device);
  return new Promise((resolve, reject) => {
    slicer.send(field.device, measuring(field, slicer, resolve), signal).catch(reject);
  });
}

/** Draws a measurement and hands over the promise of its result, so that other work can follow without a wait. */
export function* measuring(field: Field, slicer: Slicer, onDrawn: (result: Promise<Measurement>) => void): Work {
  const blocks = new Blocks(field);
  const { target } = blocks;
  try {
    yield* blocks.draw(slicer);
    const texels = new Uint32Array(target.width * target.height * 4);
    onDrawn(readTexels(field.device, target.framebuffer, target, texels).then(() => total(blocks, texels)));
  } finally {
    target.dispose();
  }
}

/** The GPU measures blocks. The sum is finished here, since it can pass 32 bits. */
function total(
  { target: { width, height }, size: [blockWidth, blockHeight] }: Blocks,
  texels: Uint32Array,
): Measurement {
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
