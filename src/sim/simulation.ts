import { createWriter, type FileFormat } from '../formats/write.ts';
import type { Device } from '../gpu/device.ts';
import type { Measurement } from '../gpu/measure.ts';
import { LifeError } from '../life/error.ts';
import type { Credits, Pattern } from '../life/pattern.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Rect } from '../life/rect.ts';
import type { Budget } from './budget.ts';
import type { Edit } from './edit.ts';
import { readCellBands, readStates } from './readback.ts';
import { type Setup, World } from './world.ts';

/** A running Life. Calls may overlap: they take effect one after another, in the order made. */
export class Simulation {
  credits: Credits = { comments: [] };
  #queue: Promise<unknown> = Promise.resolve();
  readonly #ended = new AbortController();

  static async create(device: Device, setup: Setup, budget: Budget): Promise<Simulation> {
    return new Simulation(await World.create(device, setup, budget));
  }

  static async open(device: Device, pattern: Pattern, budget: Budget, options?: ProgressOptions): Promise<Simulation> {
    const simulation = await Simulation.create(device, pattern, budget);
    try {
      await simulation.edit([{ kind: 'stamp', cells: pattern.cells, position: pattern.position }], options);
    } catch (error) {
      simulation.dispose();
      throw error;
    }
    simulation.credits = { name: pattern.name, author: pattern.author, comments: pattern.comments };
    return simulation;
  }

  private constructor(readonly world: World) {}

  get generation(): number {
    return this.world.generation;
  }

  /** An abort leaves the field on an exact generation. */
  step(generations: number, signal?: AbortSignal): Promise<void> {
    return this.#enqueue(signal, (stop) => this.world.advance(generations, stop));
  }

  /** The one way in which cells change other than by stepping. */
  edit(edits: readonly Edit[], options: ProgressOptions = {}): Promise<void> {
    return this.#enqueue(options.signal, async (signal) => {
      for (const edit of edits) await this.world.apply(edit, { ...options, signal });
    });
  }

  measure(signal?: AbortSignal): Promise<Measurement> {
    return this.#enqueue(signal, (stop) => this.world.measure(stop));
  }

  read(area: Rect, options: ProgressOptions = {}): Promise<Uint8Array> {
    return this.#enqueue(options.signal, (signal) =>
      readStates(this.world.field, this.world.toField(area), { ...options, signal }),
    );
  }

  /** Hands over the text of a file in pieces, so that a huge one is never held whole. */
  write(format: FileFormat, take: (text: string) => void, options: ProgressOptions = {}): Promise<void> {
    return this.#enqueue(options.signal, async (signal) => {
      const { field, rule, surface, generation } = this.world;
      const { bounds } = await this.world.measure(signal);
      const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: 0, height: 0 };
      const info = { ...this.credits, rule, surface, generation, width, height, position: { x, y } };
      const writer = createWriter(format, info);
      const bands = bounds ? readCellBands(field, this.world.toField(bounds), { ...options, signal }) : [];
      for await (const band of bands) take(writer.add(band));
      take(writer.finish());
    });
  }

  async save(format: FileFormat, options?: ProgressOptions): Promise<Blob> {
    // A browser can keep blobs on disk, which it cannot do with strings.
    const parts: Blob[] = [];
    await this.write(format, (text) => parts.push(new Blob([text])), options);
    return new Blob(parts, { type: 'text/plain' });
  }

  /** Whatever is under way or waiting is refused. */
  dispose(): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort(new LifeError('disposed', 'This field has been disposed of.'));
    this.#queue.then(() => this.world.dispose());
  }

  #enqueue<Result>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const stop = signal ? AbortSignal.any([signal, this.#ended.signal]) : this.#ended.signal;
    const result = this.#queue.then(() => {
      stop.throwIfAborted();
      return task(stop);
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}
