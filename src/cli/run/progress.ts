const EVERY_MS = 100;

/** One line on standard error that says what is being done. It is shown only on a terminal. */
export class ProgressLine {
  #shownAt = -Infinity;

  show(text: string): void {
    if (!process.stderr.isTTY || performance.now() - this.#shownAt < EVERY_MS) return;
    this.#shownAt = performance.now();
    process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  /** Comes before anything else is printed. */
  clear(): void {
    if (this.#shownAt > -Infinity) process.stderr.write('\r\x1b[K');
    this.#shownAt = -Infinity;
  }
}
