import changesSource from '../../shaders/changes.frag.glsl?raw';
import wakeSource from '../../shaders/wake.frag.glsl?raw';
import type { Rect } from '../life/rect.ts';
import type { Device, Draw, Uniforms } from './gl/device.ts';
import { shader } from './gl/shader.ts';
import type { Slicer, Work } from './gl/slices.ts';
import { readTexels, Target } from './gl/target.ts';
import { type Layout, STAGGER, TILE } from './layout.ts';
import type { Sheet } from './sheet.ts';

/** Tiles a side. */
const PATCH = 4;
/**
 * How many generations a survey holds for. Change spreads a cell a generation, and a patch sleeps only while the
 * nearest change is a whole patch away, less the stagger.
 */
const SURVEY_LIFE = PATCH * TILE.width - STAGGER;
/** A survey is wasted if the length of the passes soon changes again. */
const PASSES_BEFORE_SURVEY = 3;
/** With more awake than this, one triangle over everything is faster than a point a patch. */
const MOSTLY_AWAKE = 0.7;
const MOSTLY_AWAKE_INTERVAL = 4 * SURVEY_LIFE;
/** What a sleeping tile still costs, beside one that is drawn. */
const SLEEPING_COST = 0.02;
const SAMPLE = { width: 32, height: 32 };

const CHANGES = shader(changesSource);
const WAKE = shader(wakeSource);
export const SLEEP_SHADERS = [CHANGES, WAKE];

/**
 * Knows which patches of a field a pass may skip. Where a pass changed nothing in a patch or around it, both textures
 * hold the same cells there, and further passes of the same length would only write them again.
 */
export class Sleep {
  /** Whether this device was seen to skip correctly. Also off where raw speed is measured. */
  enabled = false;
  readonly #device: Device;
  readonly #changed: Target;
  readonly #awake: Target;
  readonly #sample: Target;
  readonly #uniforms: Uniforms;
  /** The generations in each of the latest passes. */
  #stride = 0;
  #passes = 0;
  /** Generations since the last survey. */
  #age = Infinity;
  /** An estimate that arrives late. It only chooses between two ways to draw the same cells. */
  #awakeShare = 1;
  #sampling: Promise<void> | undefined;

  constructor(device: Device, { tiles, origin, ghosts, surface }: Layout, straight: Sheet, staggered: Sheet) {
    const patches = { width: Math.ceil(tiles.width / PATCH), height: Math.ceil(tiles.height / PATCH) };
    this.#device = device;
    this.#changed = new Target(device, 'R8', patches);
    this.#awake = new Target(device, 'R8', patches);
    this.#sample = new Target(device, 'R8', SAMPLE);
    this.#uniforms = {
      u_straight: straight.texture,
      u_staggered: staggered.texture,
      u_texels: [tiles.width, tiles.height, straight.layers],
      u_real: [
        ghosts.x ? origin.x / TILE.width : 0,
        ghosts.y ? origin.y / TILE.height : 0,
        ghosts.x ? Math.floor((origin.x + surface.width) / TILE.width) : tiles.width,
        ghosts.y ? Math.floor((origin.y + surface.height) / TILE.height) : tiles.height,
      ],
      u_changed: this.#changed.texture,
      u_awake: this.#awake.texture,
      u_patches: [patches.width, patches.height],
      u_ragged: [tiles.width % PATCH ? 1 : 0, tiles.height % PATCH ? 1 : 0],
    };
  }

  wakeAll(): void {
    this.#passes = 0;
    this.#age = Infinity;
    this.#awakeShare = 1;
    this.#sampling = undefined;
  }

  /** Announces a pass, and tells whether it may skip the sleeping patches. */
  beginPass(generations: number): boolean {
    if (generations !== this.#stride) this.wakeAll();
    this.#stride = generations;
    return this.#age + generations <= SURVEY_LIFE && this.isSkipping;
  }

  get isSkipping(): boolean {
    return this.enabled && this.#awakeShare < MOSTLY_AWAKE;
  }

  /** What an average tile costs in a pass that skips, beside one that is drawn. */
  get cost(): number {
    return this.#awakeShare + SLEEPING_COST;
  }

  /** The parts of a draw that cover a band of tiles: all of it, or in a pass that skips, only the awake patches. */
  cover(band: Rect, skips: boolean): Pick<Draw, 'uniforms'> & Partial<Draw> {
    const { width, height, texture } = this.#awake;
    const uniforms = { u_skips: skips, u_awake: texture, u_patches: [width, height], u_firstRow: band.y / PATCH };
    if (!skips) return { uniforms };
    return {
      uniforms,
      // A point is dropped when its centre is out of view, so the view takes in whole patches.
      viewport: { width: width * PATCH, height: height * PATCH },
      geometry: { kind: 'POINTS', vertices: width * Math.ceil(band.height / PATCH) },
    };
  }

  /** Follows every finished pass, while the two textures are one pass apart. */
  *endPass(slicer: Slicer): Work {
    this.#age += this.#stride;
    const interval = this.#awakeShare < MOSTLY_AWAKE || this.#sampling ? SURVEY_LIFE : MOSTLY_AWAKE_INTERVAL;
    if (!this.enabled || ++this.#passes < PASSES_BEFORE_SURVEY || this.#age + this.#stride <= interval) return;

    const allAwake = this.#age > SURVEY_LIFE;
    const cost = PATCH * PATCH * (allAwake ? 1 : this.cost);
    for (const band of slicer.bands(this.#changed, cost)) {
      this.#changed.draw(CHANGES, { ...this.#uniforms, u_allAwake: allAwake }, band);
      yield slicer.guess(band.width * band.height * cost);
    }
    this.#awake.draw(WAKE, this.#uniforms);
    this.#age = 0;
    this.#estimateShare();
  }

  /** Resolves with the share of the patches that the latest survey to be read found awake. */
  async awakeShare(): Promise<number> {
    await this.#sampling;
    return this.#awakeShare;
  }

  #estimateShare(): void {
    if (this.#sampling) return;
    this.#device.blit(this.#awake.framebuffer, this.#awake, this.#sample.framebuffer, this.#sample);
    const count = SAMPLE.width * SAMPLE.height;
    const sampling = readTexels(this.#device, this.#sample.framebuffer, this.#sample, new Uint8Array(count * 4)).then(
      (texels) => {
        if (this.#sampling !== sampling) return;
        this.#awakeShare = texels.filter((value, index) => index % 4 === 0 && value > 0).length / count;
        this.#sampling = undefined;
      },
      // The step that asked for this fails for the same reason, and reports it.
      () => {},
    );
    this.#sampling = sampling;
  }

  dispose(): void {
    for (const target of [this.#changed, this.#awake, this.#sample]) target.dispose();
  }
}
