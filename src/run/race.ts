import type { Opening } from '../engine/change.ts';
import type { Engine } from '../engine/engine.ts';

/** Short of the goal, the challenger must have come this many times as far as the engine in charge. */
const WINNING_LEAD = 1.5;
/** HashLife gathers speed as it learns, but a challenger that has come only this share of the way never catches up. */
const HOPELESS_SHARE = 1 / 128;
/** It is not judged for this long, or for some times as long as it took to load the field if that is more. */
const GRACE = { ms: 400, loadings: 3 };

/** Another engine, stepping a copy of the field beside the one in charge. */
export class Race {
  readonly #from: number;
  readonly #stop = new AbortController();
  #goal: number;
  #challenger: Engine | undefined;
  #work: Promise<void>;
  /** From when on it may be found hopeless, once it has loaded the field. */
  #judgedFrom = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** The challenger's time begins when it has loaded the field. */
  constructor(make: () => Promise<Engine>, opening: Opening, milliseconds: number) {
    this.#from = this.#goal = opening.start.generation;
    this.#work = this.#attempt(async (signal) => {
      this.#challenger = await make();
      const start = performance.now();
      await this.#challenger.load(opening, { signal });
      const now = performance.now();
      this.#judgedFrom = now + Math.max(GRACE.ms, (now - start) * GRACE.loadings);
      this.#timer = setTimeout(() => this.callOff(), milliseconds);
    });
  }

  get isOver(): boolean {
    return this.#stop.signal.aborted;
  }

  get isUnderWay(): boolean {
    return this.#judgedFrom < Infinity && !this.isOver;
  }

  /** The challenger goes no further than the engine in charge has been asked to. */
  runTo(goal: number): void {
    if (goal < this.#goal) this.callOff();
    if (goal === this.#goal) return;
    this.#goal = goal;
    this.#work = this.#work.then(() =>
      this.#attempt(async (signal) => this.#challenger?.advance(this.#goal - this.#challenger.generation, { signal })),
    );
  }

  /** Whether the challenger has beaten an engine that has got to a generation. One that never will is called off. */
  isWonAgainst(generation: number): boolean {
    if (!this.isUnderWay) return false;
    const reached = (this.#challenger as Engine).generation;
    const share = (reached - this.#from) / (generation - this.#from);
    if (share < HOPELESS_SHARE && performance.now() > this.#judgedFrom) this.callOff();
    return reached > generation && (share >= WINNING_LEAD || reached === this.#goal);
  }

  /** Stops the challenger on an exact generation, and gives it up to the caller. */
  async finish(): Promise<Engine | undefined> {
    this.#stop.abort();
    await this.#work;
    clearTimeout(this.#timer);
    const challenger = this.#challenger;
    this.#challenger = undefined;
    return challenger;
  }

  callOff(): void {
    this.finish().then((challenger) => challenger?.unload());
  }

  /** Whatever goes wrong, the engine in charge just goes on. */
  async #attempt(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (!this.isOver) await task(this.#stop.signal).catch(() => this.isOver || this.callOff());
  }
}
