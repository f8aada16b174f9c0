/** More than this much is never owed, so a slow moment is not followed by a burst. */
const MAX_OWED_SECONDS = 0.25;

/** Turns time into generations, the same at any frame rate. */
export class Pace {
  // Starting halfway keeps a speed equal to the frame rate from stuttering between none and two.
  #owed = 0.5;

  /** The generations due after some more seconds, in whole passes where the speed allows. */
  take(seconds: number, speed: number, stride: number): number {
    const unit = speed >= 60 * stride ? stride : 1;
    this.#owed = Math.min(this.#owed + seconds * speed, 1 + speed * MAX_OWED_SECONDS);
    const due = Math.floor(this.#owed / unit) * unit;
    this.#owed -= due;
    return due;
  }
}

const DOUBLING_SECONDS = 0.5;

/** A speed that doubles twice a second, for as long as the engine keeps up. */
export class Hyperspeed {
  #seconds = 0;

  constructor(public speed: number) {}

  pass(seconds: number): void {
    this.#seconds += seconds;
    if (this.#seconds < DOUBLING_SECONDS) return;
    this.#seconds = 0;
    this.speed *= 2;
  }

  /** A turn has ended short of what was due. */
  noteShortfall(): void {
    this.#seconds = -DOUBLING_SECONDS;
  }
}
