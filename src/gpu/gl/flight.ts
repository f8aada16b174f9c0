import type { Device } from './device.ts';

export const SLICE_MS = 10;
/** One slice runs while the next waits its turn. */
const QUEUED_SLICES = 2;
const MAX_SLICES_IN_FLIGHT = 12;

/** How many fences to have out at once, so that the GPU still has work when the first is seen. */
export function slicesInFlight({ lateness }: Device): number {
  return Math.min(QUEUED_SLICES + Math.round(lateness.milliseconds / SLICE_MS), MAX_SLICES_IN_FLIGHT);
}

/** The slices of one piece of work that have been sent and not yet seen to end. It tells their work from the wait. */
export class Flight {
  /** Whether the device's lateness should be measured before the next slice. */
  needsProbe = true;
  readonly #device: Device;
  readonly #slices: Promise<void>[] = [];
  #lastSeen = 0;

  constructor(device: Device) {
    this.#device = device;
  }

  /** Resolves when every slice so far has ended. */
  get landed(): Promise<void> | undefined {
    return this.#slices.at(-1);
  }

  /** Times a fence with no slice ahead of it, so the flight must have landed. */
  probe(): void {
    const { lateness, slicesUnseen } = this.#device;
    this.needsProbe = false;
    if (slicesUnseen > 0) return;
    this.#fence((sent, seen) => {
      lateness.note(seen - sent);
      // One late probe may be chance, so another is sent.
      this.needsProbe = seen - sent > lateness.milliseconds + SLICE_MS;
    }).catch(() => {});
  }

  /** Makes a slice of what has been drawn since the last, and later tells how long the GPU worked on it. */
  endSlice(onTimed: (workMs: number) => void): void {
    const device = this.#device;
    device.slicesUnseen++;
    const slice = this.#fence((sent, seen) => {
      // Had the slice been empty, its fence would have been seen at this time.
      const earliest = Math.max(sent + device.lateness.milliseconds, this.#lastSeen);
      onTimed(Math.max(0, seen - earliest));
    }).finally(() => device.slicesUnseen--);
    // A lost context fails every slice, awaited or not.
    slice.catch(() => {});
    this.#slices.push(slice);
  }

  /** Resolves when another slice may be sent. */
  async room(): Promise<void> {
    while (this.#slices.length >= slicesInFlight(this.#device)) await this.#slices.shift();
  }

  async #fence(onSeen: (sent: number, seen: number) => void): Promise<void> {
    const sent = performance.now();
    await this.#device.finished();
    const seen = performance.now();
    onSeen(sent, seen);
    this.#lastSeen = seen;
  }
}
