import type { Kernel } from '../passes/kernel.ts';
import { TELLING_MS, type TimedBatch } from './demand.ts';

const BATCHES = 4;
/** Timings are noisy, so the new kernel keeps its place unless it is clearly slower. */
const LOSING_SHARE = 0.8;

/**
 * Watches whether a new kernel is faster than the one that it replaced, as it may not be on a device with few
 * registers. It goes by the field's own steps, so nothing is held up.
 */
export class Trial {
  #batches = 0;

  /** `last` is the former kernel's latest batch. */
  constructor(
    readonly former: Kernel,
    readonly last: TimedBatch,
  ) {}

  /** The verdict on the new kernel, once there is one. */
  note(batch: TimedBatch): 'won' | 'lost' | undefined {
    if (batch.tiles !== this.last.tiles || batch.workMs < TELLING_MS) return undefined;
    if (speedOf(batch) >= speedOf(this.last) * LOSING_SHARE) return 'won';
    return ++this.#batches < BATCHES ? undefined : 'lost';
  }
}

function speedOf({ generations, workMs }: TimedBatch): number {
  return generations / workMs;
}
