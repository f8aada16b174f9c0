import type { Measurement } from '../gpu/passes/measure.ts';
import type { Moment } from '../timeline/history.ts';
import type { Runner } from './runner.ts';
import type { Simulation } from './run.ts';

export type Count = Measurement & Moment;

const LEAST_REST_MS = 100;
/** While the field runs, the census rests this many times as long as it took: longer where that costs speed. */
const REST_PER_COUNT = { paced: 4, flatOut: 30 };
/** A slow count waits longer after an edit, so that it does not start between two parts of a stroke. */
const AFTER_EDIT_MS = { least: 30, most: 400 };

/** Counts a field again whenever it has changed, seldom enough that nobody waits for it. */
export class Census {
  #timer: number | undefined;
  #counting: AbortController | undefined;
  #counted: { field: object; revision: number } | undefined;
  #restMs = 0;
  #tookMs = 0;
  readonly #listening = new AbortController();

  constructor(
    readonly simulation: Simulation,
    readonly runner: Runner,
    readonly report: (count: Count) => void,
  ) {
    simulation.addEventListener('change', () => this.#schedule(), { signal: this.#listening.signal });
    this.#schedule();
  }

  /** Gives way to something that the user asked for. The count is taken again after it. */
  giveWay(): void {
    this.#counting?.abort();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#restMs = 0;
    this.#schedule();
  }

  dispose(): void {
    this.#listening.abort();
    this.giveWay();
  }

  #schedule(): void {
    const { field } = this.simulation.world;
    const isCurrent = this.#counted?.field === field && this.#counted.revision === field.revision;
    if (isCurrent || !field.exists || this.#timer || this.#counting || this.#listening.signal.aborted) return;
    const afterEdit = Math.min(AFTER_EDIT_MS.least + this.#tookMs * REST_PER_COUNT.paced, AFTER_EDIT_MS.most);
    this.#timer = window.setTimeout(() => this.#count(), this.runner.running ? this.#restMs : afterEdit);
  }

  async #count(): Promise<void> {
    const { simulation } = this;
    this.#timer = undefined;
    this.#counting = new AbortController();
    try {
      await simulation.run(this.#counting.signal, async (signal) => {
        const { world, moment } = simulation;
        const start = performance.now();
        const measured = await world.measure(signal);
        // The shorter of two, since one count may have waited for a frame or a compiler.
        const took = performance.now() - start;
        const rest = REST_PER_COUNT[this.runner.speed === Infinity ? 'flatOut' : 'paced'];
        this.#restMs = Math.max(LEAST_REST_MS, Math.min(took, this.#tookMs) * rest);
        this.#tookMs = took;
        this.#counted = { field: world.field, revision: world.field.revision };
        this.report({ ...measured, ...moment });
      });
    } catch {
      // It gave way, or the GPU failed, which whoever uses the field next will be told.
    }
    this.#counting = undefined;
    this.#schedule();
  }
}
