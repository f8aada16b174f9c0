import type { Field } from '../field.ts';
import { Overview } from './overview.ts';

/** Keeps a field's overview fresh, at a stated share of the GPU's time, and only while something is drawn from it. */
export class OverviewCache {
  #overview: Overview | undefined;
  #refreshing = false;
  #last = { ended: 0, took: 0 };
  #timer: number | undefined;

  constructor(readonly onRefreshed: () => void) {}

  /** Whether a refresh is under way, or resting before it begins. */
  get isRefreshing(): boolean {
    return this.#refreshing || this.#timer !== undefined;
  }

  /** The overview as it stands, unless it has never been filled. After a refresh it rests `rest` times as long. */
  use(field: Field, rest: number): Overview | undefined {
    if (this.#overview?.field !== field) {
      this.dispose();
      this.#overview = new Overview(field);
      this.#last = { ended: 0, took: 0 };
    }
    const overview = this.#overview;
    if (overview.revision !== field.revision && !this.#refreshing) {
      const wait = this.#last.ended + this.#last.took * rest - performance.now();
      this.#stopResting();
      const wake = (): void => {
        this.#stopResting();
        this.onRefreshed();
      };
      if (wait > 0) this.#timer = window.setTimeout(wake, wait);
      else this.#refresh(overview);
    }
    return overview.revision < 0 ? undefined : overview;
  }

  dispose(): void {
    this.#stopResting();
    this.#overview?.dispose();
    this.#overview = undefined;
  }

  #stopResting(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  async #refresh(overview: Overview): Promise<void> {
    const start = performance.now();
    this.#refreshing = true;
    // It can fail only with the context, and then the board starts afresh.
    await overview.refresh().catch(() => {});
    this.#refreshing = false;
    this.#last = { ended: performance.now(), took: performance.now() - start };
    this.onRefreshed();
  }
}
