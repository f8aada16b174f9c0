import { Pace } from './pace.ts';
import type { Simulation } from './simulation.ts';

/** Other calls on the field, such as a stroke, wait for at most about this long. */
const TURN_MS = 60;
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
    let passesPerTurn = 1;
    let lastFrame = performance.now();
    let counted = { since: lastFrame, generations: 0 };
    while (!signal.aborted) {
      const { stride } = simulation.playhead;
      const full = passesPerTurn * stride;
      let generations = full;
      if (this.speed < Infinity) {
        const asked = performance.now();
        const frame = await new Promise(requestAnimationFrame);
        const seconds = frame - asked > PAUSE_MS ? 0 : Math.max(0, frame - lastFrame) / 1000;
        lastFrame = frame;
        generations = Math.min(pace.take(seconds, this.speed, stride), 4 * full);
      }

      const start = performance.now();
      if (generations > 0) await simulation.step(generations, { signal, everyGeneration: true });
      const now = performance.now();
      if (generations >= full)
        passesPerTurn = Math.ceil(passesPerTurn * Math.min(2, (TURN_MS * generations) / full / (now - start)));

      counted.generations += generations;
      if (generations > 0 && now - counted.since >= RATE_WINDOW_MS && !signal.aborted) {
        this.rate = (counted.generations * 1000) / (now - counted.since);
        counted = { since: now, generations: 0 };
      }
    }
  }
}
