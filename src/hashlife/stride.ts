import { LONGEST_TURN } from '../engine/engine.ts';

/** A step that is quicker than this is lengthened. Longer steps do less work in all, but show nothing on the way. */
const QUICK_MS = 200;
/** In a jump, a step also counts as quick while it takes less than this share of the jump so far. */
const QUICK_SHARE = 1 / 2;
const MOST_DOUBLINGS = 3;
/** The next step is shorter after one that took so many times as long as a quick one; and one is given up at so many. */
const TIMES_QUICK = { slow: 4, endless: 10 };

/** Chooses how many generations HashLife takes at once, as a power of 2, by how long its steps take. */
export class Stride {
  #most = 0;
  /** What the step under way has taken, and the steps before it of the jump that it is a part of. */
  #stepMs = 0;
  #jumpMs = 0;

  /** For the next step of a way of some generations. */
  exponentFor(generations: number): number {
    if (generations <= LONGEST_TURN) this.#jumpMs = 0;
    const exponent = Math.min(this.#most, Math.floor(Math.log2(generations)));
    // The logarithm of a number just below a large power is rounded up.
    return 2 ** exponent > generations ? exponent - 1 : exponent;
  }

  noteStep(exponent: number, milliseconds: number): void {
    const took = this.#stepMs + milliseconds;
    const doublings = Math.min(Math.ceil(Math.log2(this.#quickMs / took)), MOST_DOUBLINGS);
    if (doublings > 0) this.#most = Math.max(this.#most, exponent + doublings);
    else if (took > TIMES_QUICK.slow * this.#quickMs) this.shorten(exponent);
    this.#stepMs = 0;
    this.#jumpMs += took;
  }

  noteInterruption(exponent: number, milliseconds: number): void {
    this.#stepMs += milliseconds;
    if (this.#stepMs > TIMES_QUICK.endless * this.#quickMs) this.shorten(Math.ceil(exponent * 0.75));
  }

  shorten(exponent: number): void {
    this.#most = Math.max(0, exponent - 1);
    this.#stepMs = 0;
  }

  /** After an edit, which may have made the pattern far harder. */
  restart(): void {
    this.shorten(0);
    this.#jumpMs = 0;
  }

  get #quickMs(): number {
    return Math.max(QUICK_MS, this.#jumpMs * QUICK_SHARE);
  }
}
