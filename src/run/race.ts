import type { Opening } from '../engine/change.ts';
import type { Engine } from '../engine/engine.ts';

/** Short of the goal, the challenger must have come this many times as far as the engine in charge. */
const WINNING_LEAD = 1.5;

/** Another engine, stepping a copy of the field beside the one in charge. Neither waits for the other. */
export class Race {
  /** Once the challenger has failed, or has had its time. */
  isLost = false;
  readonly #from: number;
  readonly #stop = new AbortController();
  #goal: number;
  #challenger: Engine | undefined;
  #work: Promise<void>;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** The challenger's time begins when it has loaded the field. */
  constructor(make: () => Promise<Engine>, opening: Opening, milliseconds: number) {
    this.#from = this.#goal = opening.start.generation;
    this.#work = this.#attempt(async (signal) => {
      this.#challenger = await make();
      await this.#challenger.load(opening, { signal });
      this.#timer = setTimeout(() => this.callOff(), milliseconds);
    });
  }

  /** The challenger goes no further than the engine in charge has been asked to. */
  runTo(goal: number): void {
    if (goal < this.#goal) this.callOff();
    this.#goal = goal;
    this.#work = this.#work.then(() =>
      this.#attempt(async (signal) => this.#challenger?.advance(this.#goal - this.#challenger.generation, { signal })),
    );
  }

  isWonAgainst(generation: number): boolean {
    const reached = this.isLost || !this.#challenger?.hasCells ? 0 : this.#challenger.generation;
    const isFarAhead = reached - this.#from >= (generation - this.#from) * WINNING_LEAD;
    return reached > generation && (isFarAhead || reached === this.#goal);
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
    this.isLost = true;
    this.finish().then((challenger) => challenger?.unload());
  }

  /** Whatever goes wrong, the engine in charge just goes on. */
  async #attempt(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#stop;
    if (!signal.aborted) await task(signal).catch(() => signal.aborted || this.callOff());
  }
}
