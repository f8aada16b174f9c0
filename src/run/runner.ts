import { Pace } from './pace.ts';
import type { Simulation } from './run.ts';

/** A turn is cut short once another call on the field, such as a stroke, is waiting. */
const TURN_MS = { alone: 250, othersWaiting: 40 };
/** A wait for a frame as long as this was a pause, as in a hidden tab, and is not made up for. */
const PAUSE_MS = 500;
const RATE_WINDOW_MS = 1000;

/** Keeps a simulation running at a speed. It emits `change` when it starts or stops, and `error` with the cause. */
export class Runner extends EventTarget {
  /** Generations a second. Infinity is as fast as the GPU goes. */
  speed = 60;
  /** The generations a second that were reached lately. */
  rate = 0;
  #stop: AbortController | undefined;

  get running(): boolean {
    return this.#stop !== undefined;
  }

  start(simulation: Simulation): void {
    if (this.#stop) return;
    const stop = new AbortController();
    this.#stop = stop;
    this.#run(simulation, stop.signal).catch((error) => {
      if (stop.signal.aborted) return;
      this.halt();
      this.dispatchEvent(new ErrorEvent('error', { error }));
    });
    this.dispatchEvent(new Event('change'));
  }

  /** Nothing more is sent to the GPU from this moment. */
  halt(): void {
    if (!this.#stop) return;
    this.#stop.abort();
    this.#stop = undefined;
    this.rate = 0;
    this.dispatchEvent(new Event('change'));
  }

  async #run(simulation: Simulation, signal: AbortSignal): Promise<void> {
    const pace = new Pace();
    let lastFrame = performance.now();
    let counted = { since: lastFrame, generations: 0 };
    while (!signal.aborted) {
      let generations = Infinity;
      // A hidden tab gets no frames, so waiting for one is what makes the field rest there.
      if (this.speed < Infinity || globalThis.document?.hidden) {
        const asked = performance.now();
        const frame = await new Promise(requestAnimationFrame);
        const wasPaused = frame - asked > PAUSE_MS;
        const seconds = wasPaused ? 0 : Math.max(0, frame - lastFrame) / 1000;
        lastFrame = frame;
        if (wasPaused) counted = { since: frame, generations: 0 };
        if (this.speed < Infinity) generations = pace.take(seconds, this.speed, simulation.playhead.stepper.stride);
      }
      if (generations === 0) continue;

      counted.generations += await takeTurn(simulation, generations, signal);
      const now = performance.now();
      if (now - counted.since >= RATE_WINDOW_MS && !signal.aborted) {
        this.rate = (counted.generations * 1000) / (now - counted.since);
        counted = { since: now, generations: 0 };
      }
    }
  }
}

/** Steps as many of some generations as a turn has time for, and resolves with how many that was. */
function takeTurn(simulation: Simulation, generations: number, signal: AbortSignal): Promise<number> {
  return simulation.run(signal, async (stop) => {
    const [start, from] = [performance.now(), simulation.generation];
    const isOver = (): boolean =>
      performance.now() - start >= (simulation.hasWaiting ? TURN_MS.othersWaiting : TURN_MS.alone);
    // At the last generation there is, it asks for one more, and so is told why it cannot go on.
    const goal = from + Math.max(1, Math.min(generations, Number.MAX_SAFE_INTEGER - from));
    await simulation.seek(goal, { signal: stop, everyGeneration: true, isOver });
    return simulation.generation - from;
  });
}
