import { bytesOf } from '../gpu/layout.ts';
import { wholeOf } from '../life/surface.ts';
import { copyOut } from '../sim/editing.ts';
import type { Journal } from './history.ts';
import type { World } from '../gpu/windowed-field.ts';

/** Stepping runs this many times as long as a checkpoint took before the next is taken. */
const STEPPING_PER_CHECKPOINT = 50;
/** A cautious guess, until a checkpoint of the field has been timed. */
const BYTES_PER_MS = 200_000;

/** Copies the field off the GPU now and then, so that rewinding and recovery need replay only a little. */
export class Recorder {
  /** Off only where its cost is measured. */
  enabled = true;
  #steppedMs = 0;
  #timed = { bytes: 0, milliseconds: 0 };

  constructor(readonly journal: Journal) {}

  /** Whether enough stepping has gone by to pay for a checkpoint, or for a share of one. */
  isDue(world: World, steppedMs: number, share = 1): boolean {
    this.#steppedMs += steppedMs;
    const bytes = bytesOf(world.field.layout) / 2;
    const cost = bytes === this.#timed.bytes ? this.#timed.milliseconds : 2 + bytes / BYTES_PER_MS;
    return this.enabled && this.#steppedMs >= cost * STEPPING_PER_CHECKPOINT * share;
  }

  async take(world: World, applied: number, signal?: AbortSignal): Promise<void> {
    const start = performance.now();
    const { field, setup } = world;
    this.#steppedMs = 0;
    if (bytesOf(field.layout) / 2 > this.journal.checkpointBudget) return;
    // Of an endless field only the bounds are copied: restoring the whole window would make it grow by its margins each time.
    const area = wholeOf(setup.surface) ?? (await world.measure(signal)).bounds;
    const edits = area ? await copyOut(world, area, signal) : [];
    if (field.exists) this.journal.keep({ applied, generation: setup.generation, opening: { start: setup, edits } });
    this.#timed = { bytes: bytesOf(field.layout) / 2, milliseconds: performance.now() - start };
  }
}
