const SAMPLES = 3;

/** How long after the GPU has passed a fence the page gets to see that. It is waiting, and not work. */
export class Lateness {
  #samples: number[] = [];

  /** Takes the time that a fence took with no slice ahead of it. */
  note(milliseconds: number): void {
    this.#samples = [...this.#samples, milliseconds].slice(-SAMPLES);
  }

  /** The least of the latest few, since any one may have waited for a frame or for a busy page. */
  get milliseconds(): number {
    return this.#samples.length > 0 ? Math.min(...this.#samples) : 0;
  }
}
