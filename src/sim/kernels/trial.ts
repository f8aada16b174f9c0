import type { Kernel } from '../../gpu/kernel.ts';
import { TELLING_MS, type TimedLeg } from './demand.ts';

const LEGS = 4;
/** Timings are noisy, so the new kernel keeps its place unless it is clearly slower. */
const LOSING_SHARE = 0.8;

/**
 * Watches whether a new kernel is faster than the one that it replaced, as it may not be on a device with few
 * registers. It goes by the field's own steps, so nothing is held up.
 */
export class Trial {
  #legs = 0;

  /** `last` is the former kernel's latest leg. */
  constructor(
    readonly former: Kernel,
    readonly last: TimedLeg,
  ) {}

  /** The verdict on the new kernel, once there is one. */
  note(leg: TimedLeg): 'won' | 'lost' | undefined {
    if (leg.tiles !== this.last.tiles || leg.workMs < TELLING_MS) return undefined;
    if (speedOf(leg) >= speedOf(this.last) * LOSING_SHARE) return 'won';
    return ++this.#legs < LEGS ? undefined : 'lost';
  }
}

function speedOf({ generations, workMs }: TimedLeg): number {
  return generations / workMs;
}
