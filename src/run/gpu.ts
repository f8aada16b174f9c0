import type { Budget } from '../engine/budget.ts';
import type { Engine, EngineChoice } from '../engine/engine.ts';
import type { Frame } from '../engine/picture.ts';
import type { SavedRun } from '../engine/saved-run.ts';
import { GpuEngine } from '../gpu/engine.ts';
import { Device } from '../gpu/gl/device.ts';
import { offscreenDevice } from '../gpu/gl/offscreen.ts';
import { Painter } from '../gpu/view/painter.ts';
import type { SamplePainter } from '../gpu/view/sample-painter.ts';
import type { HashLifeEngine } from '../hashlife/engine.ts';
import { Emitter } from '../life/emitter.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Point, Rect } from '../life/rect.ts';
import { AutoEngine } from './auto-engine.ts';
import { autoEngineOf, noteEngine } from './engines.ts';
import type { EngineMakers } from './rivals.ts';
import { Run } from './run.ts';

/** Draws the runs of one GPU on that GPU's canvas. */
export interface RunPainter {
  /** Gets ready for a frame. What it returns changes whenever the run would look different. */
  prepare(run: Run, frame: Frame): string;
  /** False if there is nothing to draw from yet. */
  paint(run: Run, frame: Frame): boolean;
  /** Whether it is going to have news. */
  isWaiting(): boolean;
  /** Where in an area of a bounded field the most was happening, as the latest frame knew it. */
  busiestPlace(area: Rect): Promise<Point | undefined>;
  /** It can be used again afterward. */
  dispose(): void;
}

let shared: Gpu | undefined;
let hashLife: typeof import('./hashlife.ts') | undefined;

export async function loadHashLife(budget: Budget): Promise<Engine> {
  try {
    hashLife ??= await import('./hashlife.ts');
    return await hashLife.makeHashLife(budget);
  } catch {
    throw new LifeError('no-hashlife', 'HashLife could not be loaded. Its script may be missing, or the network down.');
  }
}

/** A WebGL2 context as the layers above know it: it opens runs and draws them, and gives out no texture. */
export class Gpu extends Emitter<{ lost: undefined; restored: undefined }> {
  readonly #device: Device;

  static on(canvas: HTMLCanvasElement | OffscreenCanvas, hasAlpha = false): Gpu {
    return new Gpu(new Device(canvas, hasAlpha));
  }

  /** The one for fields that have no canvas of their own. */
  static shared(): Gpu {
    shared ??= new Gpu(offscreenDevice());
    return shared;
  }

  private constructor(device: Device) {
    super();
    this.#device = device;
    for (const name of ['lost', 'restored'] as const) device.addEventListener(name, () => this.emit(name));
  }

  get renderer(): string {
    return this.#device.renderer;
  }

  get canvas(): HTMLCanvasElement | OffscreenCanvas {
    return this.#device.gl.canvas;
  }

  /** The longest side that a picture may have. */
  get maxPixels(): number {
    return this.#device.maxTextureSize;
  }

  async open(saved: SavedRun, budget: Budget, options?: ProgressOptions, choice?: EngineChoice): Promise<Run> {
    const engine = new AutoEngine(this.#makers(budget), budget, choice);
    const run = await Run.open(engine, budget, saved, options);
    noteEngine(run, engine);
    return run;
  }

  /** Takes over a run from another GPU, once the calls before this one are done. */
  adopt(run: Run): Promise<void> {
    const engine = autoEngineOf(run);
    return run.inspect(undefined, () => engine.rehome(this.#makers(engine.budget)));
  }

  #makers(budget: Budget): EngineMakers {
    return { gpu: () => new GpuEngine(this.#device, budget), hashlife: () => loadHashLife(budget) };
  }

  /** The painter calls `onNews` when what it was waiting for is there. */
  painter(onNews: () => void): RunPainter {
    const dense = new Painter(this.#device, onNews);
    let sampled: SamplePainter | undefined;
    const use = <Method extends 'prepare' | 'paint'>(
      method: Method,
      run: Run,
      frame: Frame,
    ): ReturnType<Painter[Method]> => {
      const { current } = autoEngineOf(run);
      const isDense = current instanceof GpuEngine;
      // Only the painter in use keeps its textures.
      (isDense ? sampled : dense)?.dispose();
      if (!isDense) sampled ??= hashLife && new hashLife.SamplePainter(this.#device, onNews);
      const drawn = isDense ? dense[method](current.held, frame) : sampled?.[method](current as HashLifeEngine, frame);
      return drawn as ReturnType<Painter[Method]>;
    };
    return {
      prepare: (run, frame) => use('prepare', run, frame),
      paint: (run, frame) => use('paint', run, frame),
      isWaiting: () => dense.isWaiting || sampled?.isWaiting === true,
      busiestPlace: async (area) => {
        const { busiestPlace } = await import('../gpu/view/busiest.ts');
        return dense.activity && busiestPlace(dense.activity, area);
      },
      dispose(): void {
        dense.dispose();
        sampled?.dispose();
      },
    };
  }

  /** Resolves once the GPU has done everything sent so far. */
  finished(): Promise<void> {
    return this.#device.finished();
  }

  /** Gives the context up for good, so that it no longer counts against the page's limit. */
  close(): void {
    this.#device.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
