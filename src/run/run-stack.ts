import { Emitter } from '../life/emitter.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { JobQueue } from './jobs.ts';
import type { Run } from './run.ts';

/** Undo returns through at most this many runs. */
const MAX_RUNS = 50;

/**
 * The runs that a user has opened one after another, each with whatever hangs on it. Undo and redo pass from one to
 * the next where a run's own history ends. Only the present one has its cells loaded.
 */
export class RunStack<Item extends { readonly run: Run }> extends Emitter<{ switch: undefined }> {
  readonly #maxBytes: number;
  readonly #jobs = new JobQueue();
  #items: Item[] = [];
  #index = -1;

  /** `maxBytes` is for the histories of the earlier runs. Beyond it the oldest are dropped. */
  constructor(maxBytes: number) {
    super();
    this.#maxBytes = maxBytes;
  }

  get present(): Item | undefined {
    return this.#items[this.#index];
  }

  get canUndo(): boolean {
    return this.#index > 0 || this.present?.run.canUndo === true;
  }

  get canRedo(): boolean {
    return this.#index < this.#items.length - 1 || this.present?.run.canRedo === true;
  }

  /** Begins a task on the run that is present once the openings and undos before it are done. */
  async use<Result>(signal: AbortSignal, task: (item: Item) => Promise<Result>): Promise<Result> {
    const { begun } = await this.#jobs.add(signal, async () => ({ begun: task(this.#present()) }));
    return begun;
  }

  /** Makes a new run the present one. With `replaces`, there is no way back to the one before. */
  open(signal: AbortSignal, make: () => Promise<Item>, { replaces = false } = {}): Promise<Item> {
    return this.#jobs.add(signal, async () => {
      const item = await make();
      if (signal.aborted) await item.run.dispose();
      signal.throwIfAborted();
      this.#dropLaterOnEdit(item);
      this.present?.run.forgetUndone();
      this.#drop(this.#index + 1, Infinity);
      this.#items.push(item);
      this.#switchTo(this.#items.length - 1);
      if (replaces) this.#drop(this.#index - 1, 1);
      return item;
    });
  }

  undo(options: ProgressOptions): Promise<void> {
    return this.#jobs.add(options.signal, async () => {
      if (!(await this.#present().run.undo(options))) await this.#returnTo(this.#index - 1, options);
    });
  }

  redo(options: ProgressOptions): Promise<void> {
    return this.#jobs.add(options.signal, async () => {
      if (!(await this.#present().run.redo(options))) await this.#returnTo(this.#index + 1, options);
    });
  }

  /** Apart from `open`, where the listener would keep alive all that `make` knows, such as the run before. */
  #dropLaterOnEdit(item: Item): void {
    item.run.on('edit', () => item === this.present && this.#drop(this.#index + 1, Infinity));
  }

  #present(): Item {
    if (!this.present) throw new Error('No field has been opened.');
    return this.present;
  }

  async #returnTo(index: number, options: ProgressOptions): Promise<void> {
    const run = this.#items[index]?.run;
    if (!run) return;
    await run.load(options).catch(async (error) => {
      await run.unload();
      throw error;
    });
    this.#switchTo(index);
  }

  #switchTo(index: number): void {
    // Unloading drops checkpoints, so only then is it known what the earlier runs take.
    this.present?.run.unload().then(
      () => this.#keepToBudget(),
      // It has been disposed of meanwhile.
      () => {},
    );
    this.#index = index;
    this.emit('switch');
  }

  /** The run just before the present one is kept whatever its size, so that an opening can always be undone. */
  #keepToBudget(): void {
    const earlierBytes = (): number => this.#items.slice(0, this.#index).reduce((sum, { run }) => sum + run.bytes, 0);
    while (this.#index > 1 && (this.#index > MAX_RUNS || earlierBytes() > this.#maxBytes)) this.#drop(0, 1);
  }

  #drop(from: number, count: number): void {
    const dropped = this.#items.splice(from, count);
    if (from < this.#index) this.#index -= dropped.length;
    for (const { run } of dropped) run.dispose();
  }
}
