import type { Device } from '../gpu/gl/device.ts';
import type { Size } from '../life/rect.ts';
import { Runner } from '../run/runner.ts';
import type { Simulation } from '../run/run.ts';
import { Camera } from './camera.ts';
import { watchSize } from './canvas-size.ts';
import type { Minimap } from './minimap.ts';
import { type Frame, Painter } from '../gpu/view/painter.ts';
import { prefersStillness } from './stillness.ts';
import { THEMES, type Theme } from './themes.ts';

/** At full speed, stepping gets this many times as long as a frame took to draw. */
const STEPPING_PER_FRAME = 4;
const MAX_FRAMES_IN_FLIGHT = 2;

/** One live canvas. It draws only when something has changed, and emits `frame` whenever it has looked. */
export class Board extends EventTarget {
  readonly camera = new Camera();
  readonly runner = new Runner();
  simulation: Simulation | undefined;
  theme: Theme = THEMES.classic;
  /** Shows the field's edges, grid lines and the minimap. */
  drafting = false;
  /** Asked at each frame while drafting. */
  placeMinimap: (() => Minimap | undefined) | undefined;
  minimap: Minimap | undefined;
  readonly #painter: Painter;
  #pixels: Size = { width: 1, height: 1 };
  #request: number | undefined;
  #lastLook = 0;
  #stale = true;
  #drawn: { field: object; revision: number } | undefined;
  #framesInFlight = 0;
  #restUntil = 0;
  readonly #ended = new AbortController();

  /** The device draws on this canvas, or else on one of its own, from which frames are copied. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly device: Device,
  ) {
    super();
    const { signal } = this.#ended;
    this.#painter = new Painter(device, this.redraw);
    device.addEventListener('lost', () => this.#painter.dispose(), { signal });
    device.addEventListener('restored', this.redraw, { signal });
    watchSize(canvas, signal, (pixels, ratio) => {
      // A small device cannot hold a canvas of every pixel of a large screen.
      const shrink = Math.min(1, device.maxTextureSize / Math.max(pixels.width, pixels.height));
      this.#pixels = { width: Math.round(pixels.width * shrink), height: Math.round(pixels.height * shrink) };
      this.camera.screen = { width: pixels.width / ratio, height: pixels.height / ratio };
      this.camera.ratio = ratio * shrink;
      this.camera.reframe();
      this.camera.arrive();
      this.redraw();
    });
  }

  /** Takes over a simulation, and disposes of the one before. */
  show(simulation: Simulation): void {
    this.runner.halt();
    this.simulation?.dispose();
    this.simulation = simulation;
    this.camera.limits = simulation.world.surface;
    simulation.addEventListener('change', this.#look);
    this.redraw();
  }

  run(): void {
    if (this.simulation) this.runner.start(this.simulation);
  }

  /** To be called after the camera or a setting has changed. */
  readonly redraw = (): void => {
    this.#stale = true;
    this.#look();
  };

  /** The view without the minimap. It is drawn afresh, since a canvas can be read only in the task that drew it. */
  capture(): Promise<Blob | null> {
    const frame = this.#frame();
    if (frame) this.#draw({ ...frame, minimap: undefined });
    this.redraw();
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  /** Resolves once the field is freed. */
  async dispose(): Promise<void> {
    this.#ended.abort();
    if (this.#request) cancelAnimationFrame(this.#request);
    this.runner.halt();
    this.#painter.dispose();
    await this.simulation?.dispose();
  }

  readonly #look = (): void => {
    if (!this.#ended.signal.aborted) this.#request ??= requestAnimationFrame(this.#onAnimationFrame);
  };

  readonly #onAnimationFrame = (now: number): void => {
    const { camera, simulation } = this;
    this.#request = undefined;
    if (camera.gliding) {
      if (prefersStillness()) camera.arrive();
      else camera.glide(now - this.#lastLook > 200 ? 16 : now - this.#lastLook);
      this.#stale = true;
    }
    this.#lastLook = now;

    const frame = this.#frame();
    if (!frame || !simulation) return;
    const { field } = frame.world;
    camera.limits = frame.world.surface;
    this.minimap = frame.minimap;
    this.#painter.prepare(frame);
    const changed =
      !this.#painter.isFar(frame) && (this.#drawn?.field !== field || this.#drawn.revision !== field.revision);
    const mayDraw =
      this.#framesInFlight < MAX_FRAMES_IN_FLIGHT && (this.#stale || !frame.hurried || now >= this.#restUntil);
    if ((this.#stale || changed) && mayDraw) this.#drawTimed(frame);
    else if (this.#stale || changed) this.#look();
    if (camera.gliding || simulation.busy) this.#look();
    this.dispatchEvent(new Event('frame'));
  };

  #frame(): Frame | undefined {
    const world = this.simulation?.world;
    if (!world?.field.exists) return undefined;
    const { camera, theme, drafting, runner } = this;
    return {
      world,
      theme,
      drafting,
      view: camera.view,
      ratio: camera.ratio,
      minimap: drafting ? this.placeMinimap?.() : undefined,
      hurried: runner.running ? runner.speed === Infinity : this.simulation?.busy === true,
    };
  }

  /** A fence on either side tells what the frame cost, whatever was queued before it. */
  #drawTimed(frame: Frame): void {
    const timeOfFence = (): Promise<number> => this.device.finished().then(() => performance.now());
    const begun = timeOfFence();
    this.#draw(frame);
    this.#stale = false;
    this.#drawn = { field: frame.world.field, revision: frame.world.field.revision };
    this.#framesInFlight++;
    Promise.all([begun, timeOfFence()])
      .then(([start, end]) => {
        this.#restUntil = end + (end - start) * STEPPING_PER_FRAME;
      })
      // Only a lost context fails a fence, and its restoration redraws.
      .catch(() => {})
      .finally(() => this.#framesInFlight--);
  }

  #draw(frame: Frame): void {
    const source = this.device.gl.canvas;
    const { width, height } = this.#pixels;
    if (source.width !== width || source.height !== height) Object.assign(source, { width, height });
    if (this.#painter.paint(frame) && source !== this.canvas) {
      if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
      this.canvas.getContext('2d', { alpha: false })?.drawImage(source, 0, 0);
    }
  }
}
