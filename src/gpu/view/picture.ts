import presentSource from '../../../shaders/present.frag.glsl?raw';
import shadeSource from '../../../shaders/shade.frag.glsl?raw';
import { PALETTE_ROLES, type Palette, type View } from '../../engine/picture.ts';
import { between, intersect, type Point, type Rect, type Size, translate } from '../../life/rect.ts';
import type { Field } from '../field.ts';
import { type Device, sides } from '../gl/device.ts';
import { shader } from '../gl/shader.ts';
import { Target } from '../gl/target.ts';
import { OVERVIEW_BLOCK, type Overview } from './overview.ts';

export interface Shading {
  readonly states: number;
  readonly overview?: Overview;
  /** The share of the trails that is kept from the frame before. */
  readonly fade: number;
}

export interface Presentation {
  readonly palette: Palette;
  /** In device pixels, or 0. */
  readonly gridWidth: number;
  /** The part of the plane that is not drawn as outside, in the field's coordinates. */
  readonly extent: Rect;
  /** The top-left corner on the canvas. */
  readonly corner: Point;
}

const SHADE = [0, 1, 2].map((source) => shader(shadeSource, { defines: { SOURCE: source } }));
const PRESENT = shader(presentSource);
const FAR = 1e6;

/** The side of the block of cells that one texel stands for: the power of two nearest to a pixel. */
export function blockFor({ scale, width, height }: View, device: Device): number {
  const toFit = Math.ceil(Math.log2(Math.max(width, height) / scale / (device.maxTextureSize - 2)));
  return 2 ** Math.max(0, Math.round(-Math.log2(scale)), toFit);
}

export function needsOverview(view: View, device: Device): boolean {
  return blockFor(view, device) >= OVERVIEW_BLOCK;
}

/** Draws a field in two passes, both at most the size of the screen: cells to shades, then shades to pixels. */
export class Picture {
  readonly #device: Device;
  /** The latest shades, then those before them, from which the trails fade. */
  #targets: Target[] = [];
  #shaded: { field: Field; block: number; blocks: Rect; view: View } | undefined;

  constructor(device: Device) {
    this.#device = device;
  }

  shade(field: Field, view: View, { states, overview, fade }: Shading): void {
    const block = blockFor(view, this.#device);
    const inBlocks = ({ x, y, width, height }: Rect): Rect =>
      between(
        Math.floor(x / block),
        Math.floor(y / block),
        Math.ceil((x + width) / block),
        Math.ceil((y + height) / block),
      );
    const seen = { x: view.x, y: view.y, width: view.width / view.scale, height: view.height / view.scale };
    const blocks = intersect(inBlocks(seen), inBlocks(field.cells)) ?? between(0, 0, 0, 0);
    this.#reserve(blocks);

    const last = this.#shaded;
    const continues = fade > 0 && last?.field === field && last.block === block;
    const [next, before] = this.#targets.reverse();
    const uniforms = {
      ...field.uniforms(),
      ...(overview && { u_overview: overview.target.texture }),
      u_block: block,
      u_firstBlock: [blocks.x, blocks.y],
      u_states: states,
      u_before: before.texture,
      u_beforeBox: continues ? sides(translate(last.blocks, { x: -blocks.x, y: -blocks.y })) : [0, 0, 0, 0],
      u_fade: fade,
    };
    next.draw(SHADE[block === 1 ? 0 : block < OVERVIEW_BLOCK ? 1 : 2], uniforms, { ...blocks, x: 0, y: 0 });
    this.#shaded = { field, block, blocks, view };
  }

  /** Puts what was last shaded on the canvas. */
  present({ palette, gridWidth, extent, corner }: Presentation): void {
    if (!this.#shaded) return;
    const { block, blocks, view } = this.#shaded;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#device.gl;
    const colours = PALETTE_ROLES.map((role) => [
      `u_${role}`,
      [16, 8, 0].map((at) => ((palette[role] >> at) & 255) / 255),
    ]);
    // Only differences reach the shader: its floats could not tell cells apart at the far corner of a large field.
    const toPixel = (at: number, index: number): number =>
      Math.min(Math.max((at - (index % 2 ? view.y : view.x)) * view.scale, -FAR), FAR);
    const start = (at: number, first: number, count: number): number =>
      count === 0 ? at - Math.floor(at) : at / block - first;
    this.#device.draw({
      shader: PRESENT,
      to: null,
      viewport: { width, height },
      area: { x: corner.x, y: height - corner.y - view.height, width: view.width, height: view.height },
      uniforms: {
        ...Object.fromEntries(colours),
        u_shade: this.#targets[0].texture,
        u_texels: [blocks.width, blocks.height],
        u_corner: [corner.x, height - corner.y],
        u_start: [start(view.x, blocks.x, blocks.width), start(view.y, blocks.y, blocks.height)],
        u_texelsPerPixel: 1 / (view.scale * block),
        u_field: sides(extent).map(toPixel),
        u_gridWidth: gridWidth,
      },
    });
  }

  dispose(): void {
    for (const target of this.#targets.splice(0)) target.dispose();
    this.#shaded = undefined;
  }

  #reserve({ width, height }: Size): void {
    const [held] = this.#targets;
    if (held && held.width >= width && held.height >= height) return;
    const roomy = (side: number): number => Math.min(Math.ceil((side + 1) / 256) * 256, this.#device.maxTextureSize);
    const size = {
      width: Math.max(roomy(width), held?.width ?? 0),
      height: Math.max(roomy(height), held?.height ?? 0),
    };
    this.dispose();
    this.#targets = [0, 1].map(() => new Target(this.#device, 'RGBA8', size));
  }
}
