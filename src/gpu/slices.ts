import type { Rect } from '../life/rect.ts';
import type { Device } from './device.ts';

/** GPU work that pauses after each draw and yields what it cost, in texels. It may be dropped at any pause. */
export type Work = Generator<number, void>;

const SLICE_MS = 10;
/** How much of its weight a slice's timing keeps with each later slice. */
const MEMORY = 0.8;
const MAX_GROWTH = 1.4;
const FIRST_ALLOWANCE = 8192;
const LEAST_ALLOWANCE = 512;
/** What a draw costs however small it is, in texels. */
const DRAW_COST = 256;
/** Software renderers shade 4x4 texels at once, and sleeping patches are that size. */
const BAND_ROWS = 4;

/**
 * Sends one kind of work to the GPU in slices of about 10 ms, at most two in flight. It learns how much that is.
 * So no submission trips a driver's watchdog, and aborting takes effect at once.
 */
export class Slicer {
  #allowance: number;
  readonly #least: number;
  #recent = { spent: 0, ms: 0 };
  #guessed = false;

  /** For passes that run beside stepping, whose slices would spoil their timings. They go by what stepping learnt. */
  static beside(device: Device): Slicer {
    return new Slicer(Math.max(device.texelsPerSlice / 4, LEAST_ALLOWANCE));
  }

  constructor(least = LEAST_ALLOWANCE) {
    this.#least = least;
    this.#allowance = Math.max(least, FIRST_ALLOWANCE);
  }

  /** The texels that fit a slice. */
  get allowance(): number {
    return this.#allowance;
  }

  /** Passes on a cost that may be far too high. Learning from it would let the next slices grow too long. */
  guess(cost: number): number {
    this.#guessed = true;
    return cost;
  }

  /** Cuts an area into bands that each fit a slice, given what one of its texels costs. */
  *bands(area: Rect, cost = 1): Generator<Rect, void> {
    for (let y = area.y, end = area.y + area.height; y < end; ) {
      const rows = Math.max(1, Math.floor(this.#allowance / (area.width * cost * BAND_ROWS))) * BAND_ROWS;
      // A sliver at the end would leave most of the GPU idle, so it joins the band before.
      const height = end - y < rows * 1.5 ? end - y : rows;
      yield { x: area.x, y, width: area.width, height };
      y += height;
    }
  }

  /** Resolves when the GPU has finished. An abort rejects, once what was already sent has finished too. */
  async run(device: Device, work: Work, signal?: AbortSignal): Promise<void> {
    await (await this.send(device, work, signal)).last;
  }

  /** Resolves as soon as the last slice is sent, so that many small edits need not each wait for a fence. */
  async send(device: Device, work: Work, signal?: AbortSignal): Promise<{ last?: Promise<void> }> {
    let inFlight: Promise<void> | undefined;
    let lastFinish = performance.now();
    let done = false;
    while (!done && !signal?.aborted) {
      let spent = 0;
      // Half the allowance counts as full, or a band that nearly fills it would be joined by a second.
      for (let last = 0; !done && spent + last / 2 < this.#allowance; spent += last) {
        const next = work.next();
        done = next.done === true;
        last = next.done ? 0 : next.value + DRAW_COST;
      }
      const [sent, guessed] = [performance.now(), this.#guessed];
      this.#guessed = false;
      const finished = device.finished().then(() => {
        const now = performance.now();
        if (!guessed) this.#learn(spent, now - Math.max(sent, lastFinish));
        lastFinish = now;
      });
      // A lost context fails every slice, awaited or not.
      finished.catch(() => {});
      await inFlight;
      inFlight = finished;
    }
    if (!done) {
      work.return();
      await inFlight;
      signal?.throwIfAborted();
    }
    return { last: inFlight };
  }

  #learn(spent: number, milliseconds: number): void {
    // A small slice's time is mostly the wait for its fence.
    if (spent < this.#allowance / 2) return;
    // Two fences are often seen to end together, so no slice is judged alone.
    this.#recent = { spent: this.#recent.spent * MEMORY + spent, ms: this.#recent.ms * MEMORY + milliseconds };
    const fitting = (this.#recent.spent * SLICE_MS) / Math.max(this.#recent.ms, 1);
    this.#allowance = Math.max(Math.min(fitting, this.#allowance * MAX_GROWTH), this.#least);
  }
}
