/** A step that is quicker than this is lengthened. Longer steps do less work in all, but show nothing on the way. */
const QUICK_MS = 200;
const MOST_DOUBLINGS = 3;
/** A step that has gone on for this long is given up for a shorter one. */
const ENDLESS_MS = 2000;

/** Chooses how many generations HashLife takes at once, as a power of 2, by how long its steps take. */
export class Stride {
  #most = 0;
  /** Of the step that is under way. */
  #spentMs = 0;

  /** For the next step of a way of some generations. */
  exponentFor(generations: number): number {
    const exponent = Math.min(this.#most, Math.floor(Math.log2(generations)));
    // The logarithm of a number just below a large power is rounded up.
    return 2 ** exponent > generations ? exponent - 1 : exponent;
  }

  noteStep(exponent: number, milliseconds: number): void {
    const took = this.#spentMs + milliseconds;
    this.#spentMs = 0;
    const doublings = Math.min(Math.ceil(Math.log2(QUICK_MS / took)), MOST_DOUBLINGS);
    if (doublings > 0) this.#most = Math.max(this.#most, exponent + doublings);
    else if (took > 4 * QUICK_MS) this.shorten(exponent);
  }

  noteInterruption(exponent: number, milliseconds: number): void {
    this.#spentMs += milliseconds;
    if (this.#spentMs > ENDLESS_MS) this.shorten(Math.ceil(exponent * 0.75));
  }

  shorten(exponent: number): void {
    this.#most = Math.max(0, exponent - 1);
    this.#spentMs = 0;
  }

  /** After an edit, which may have made the pattern far harder. */
  restart(): void {
    this.shorten(0);
  }
}
