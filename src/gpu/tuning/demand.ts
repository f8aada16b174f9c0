/** Work that keeps the GPU busy for less of the time than this is keeping up. */
const BUSY_SHARE = 0.75;

/** One stretch of stepping, as timed. */
export interface TimedBatch {
  /** The size of the field. */
  readonly tiles: number;
  readonly generations: number;
  /** What the same call still has to step. */
  readonly generationsLeft: number;
  /** Without the wait for the last fence. */
  readonly workMs: number;
  readonly endedAt: number;
  readonly hasSkipped?: boolean;
  readonly isCounted?: boolean;
}

/** A shorter batch says little about the speed. */
export const TELLING_MS = 20;

/** Tells a field that needs more speed from one that is merely running. */
export class Demand {
  #busyMs = 0;
  #lastEnd = 0;

  /** How long the GPU has been flat out, plus how long it is known to go on. */
  note({ generations, generationsLeft, workMs, endedAt }: TimedBatch): number {
    const idleMs = Math.max(0, endedAt - workMs - this.#lastEnd);
    this.#lastEnd = endedAt;
    this.#busyMs = Math.max(0, this.#busyMs - (idleMs * BUSY_SHARE) / (1 - BUSY_SHARE)) + workMs;
    return this.#busyMs + (workMs < TELLING_MS ? 0 : (workMs * generationsLeft) / generations);
  }
}
