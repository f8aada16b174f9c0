import sampledSource from '../../../shaders/sampled.frag.glsl?raw';
import { areaOf, type Sample, type Sampler, type View } from '../../engine/picture.ts';
import { contains, padded, type Rect } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import type { Device } from '../gl/device.ts';
import { shader } from '../gl/shader.ts';
import { Target } from '../gl/target.ts';
import { createTexture } from '../gl/texture.ts';
import { fadeAfter } from './activity.ts';
import { blockFor, Picture, type Style } from './picture.ts';

const SAMPLED = shader(sampledSource);
/** A sample reaches this many texels beyond the view, since the view may move before it comes. Its sides are multiples of it. */
const MARGIN = 32;
/** A view may zoom out by this much before a sample is too fine to be drawn from. */
const MOST_COARSENING = 8;

interface Asked {
  readonly sampler: Sampler;
  readonly revision: number;
  readonly area: Rect;
  readonly block: number;
}

interface Shown extends Omit<Sample, 'texels'> {
  readonly sampler: Sampler;
  readonly time: number;
  readonly texture: WebGLTexture;
}

/** One view of the plane. It asks for a sample whenever the cells or the view have changed, and draws the latest. */
export class SampledView {
  /** How many samples have come. */
  arrivals = 0;
  isWaiting = false;
  readonly #device: Device;
  readonly #picture: Picture;
  /** The latest activity map, then the one before it. */
  #maps: Target[] = [];
  #asked: Asked | undefined;
  #shown: Shown | undefined;
  #restsUntil = 0;

  constructor(
    device: Device,
    readonly onNews: () => void,
  ) {
    this.#device = device;
    this.#picture = new Picture(device);
  }

  /** After a sample, other cells wait `rest` times as long as it took. Another view does not wait. */
  prepare(sampler: Sampler, view: View, time: number, rest: number): void {
    const block = blockFor(view, this.#device);
    const cells = areaOf(view);
    const [x, y, width, height] = [cells.x, cells.y, cells.width, cells.height].map((length) => length / block);
    const last = this.#asked;
    const isSameView =
      last?.sampler === sampler && last.block === block && contains(padded(last.area, -1), { x, y, width, height });
    if (this.isWaiting || (isSameView && (last.revision === sampler.revision || (rest > 0 && time < this.#restsUntil))))
      return;
    const start = (at: number): number => Math.floor((at - MARGIN) / 4) * 4;
    const side = (texels: number): number =>
      Math.min(Math.ceil(texels / MARGIN + 2) * MARGIN, this.#device.maxTextureSize);
    const area = isSameView ? last.area : { x: start(x), y: start(y), width: side(width), height: side(height) };
    this.#fetch({ sampler, revision: sampler.revision, area, block }, time, rest);
  }

  /** False if there is nothing to draw from yet. */
  draw(sampler: Sampler, view: View, style: Omit<Style, 'extent'>, showsHeat: boolean): boolean {
    const shown = this.#shown;
    if (shown?.sampler !== sampler || blockFor(view, this.#device) > shown.block * MOST_COARSENING) return false;
    const { block, corner, width, height, texture } = shown;
    const extent = extentOf(sampler.setup.surface);
    this.#picture.draw(
      { block, uniforms: () => ({ u_sample: texture, u_size: [width, height] }) },
      { ...view, x: view.x - corner.x, y: view.y - corner.y },
      {
        ...style,
        extent: { ...extent, x: extent.x - corner.x, y: extent.y - corner.y },
        activity:
          showsHeat || Math.max(block, blockFor(view, this.#device)) > 1 ? { target: this.#maps[0], block } : undefined,
      },
    );
    return true;
  }

  dispose(): void {
    this.#picture.dispose();
    for (const map of this.#maps.splice(0)) map.dispose();
    if (this.#shown) this.#device.gl.deleteTexture(this.#shown.texture);
    this.#shown = this.#asked = undefined;
  }

  async #fetch(asked: Asked, time: number, rest: number): Promise<void> {
    const { sampler, area, block } = asked;
    const start = performance.now();
    this.#asked = asked;
    this.isWaiting = true;
    try {
      const sample = await sampler.sample(area, Math.log2(block));
      this.#restsUntil = start + (performance.now() - start) * (1 + rest);
      if (this.#asked === asked) this.#show(sampler, sample, time);
    } catch {
      // The cells or the GPU have gone, and whatever brings them back has the board start afresh.
    }
    this.isWaiting = false;
    this.onNews();
  }

  #show(sampler: Sampler, { texels, ...sample }: Sample, time: number): void {
    const { block, corner, generation, width, height } = sample;
    const device = this.#device;
    const last = this.#shown;
    const [before, spare] = this.#maps;
    const fits = spare?.width === width && spare.height === height;
    if (!fits) spare?.dispose();
    const map = fits ? spare : new Target(device, 'RGBA8', sample);
    const texture = createTexture(device.gl, 'RG8', sample, undefined, texels);
    if (last) device.gl.deleteTexture(last.texture);
    this.#maps = before ? [map, before] : [map];
    this.#shown = { ...sample, sampler, time, texture };
    this.arrivals++;

    // After a rewind, what was seen has not happened yet.
    const follows = last?.sampler === sampler && generation >= last.generation;
    map.draw(SAMPLED, {
      u_sample: texture,
      u_isSingleCell: block === 1,
      u_before: before?.texture ?? texture,
      u_toBefore: follows
        ? [(corner.x - last.corner.x) / last.block, (corner.y - last.corner.y) / last.block, block / last.block]
        : [0, 0, 0],
      u_isOdd: generation % 2 === 1,
      u_fade: follows ? fadeAfter(generation - last.generation, time - last.time) : 1,
    });
  }
}
