import type { Device } from '../gpu/gl/device.ts';
import type { Measurement } from '../gpu/passes/measure.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Rect } from '../life/rect.ts';
import { withAnySignal } from './abort.ts';
import type { Budget } from '../engine/budget.ts';
import type { Change, Opening } from '../engine/change.ts';
import { inverseOf, openWorld } from '../sim/editing.ts';
import { Journal, type Moment, type Run } from '../timeline/history.ts';
import { Playhead, type SeekOptions } from '../timeline/timeline.ts';
import { readStates } from '../engine/reading.ts';
import { Recorder } from '../timeline/checkpoints.ts';
import type { World } from '../gpu/windowed-field.ts';

export interface ChangeOptions extends ProgressOptions {
  /** Marks a change as a user's, which may be undone soon. Changes that share the object are undone together. */
  readonly gesture?: object;
}

/** Makes a change from the field as it is when its turn comes, so that nothing can come between the two. */
export type Making = (world: World) => Promise<Change>;

/** A task that keeps losing the context may be what causes the losses. */
const MAX_ATTEMPTS = 8;

/**
 * A running Life. Calls may overlap: they take effect one after another, in the order made.
 * A call that a lost context interrupts is run again once the field has been replayed.
 * It emits `change` when a call begins and when it ends.
 */
export class Simulation extends EventTarget {
  /** The latest generation that the present run has reached. */
  furthest: number;
  #waiting = 0;
  #queue: Promise<unknown> = Promise.resolve();
  /** Where the field stood when the context was lost, until it is back there. */
  #owed: Moment | undefined;
  readonly #ended = new AbortController();

  static open(device: Device, budget: Budget, opening: Opening, options?: ProgressOptions): Promise<Simulation> {
    const moment = { applied: 1, generation: opening.start.generation };
    return Simulation.resume(device, budget, { entries: [{ change: opening, generation: 0 }], moment }, options);
  }

  /** A simulation at a moment of an earlier one's run. */
  static async resume(device: Device, budget: Budget, run: Run, options: ProgressOptions = {}): Promise<Simulation> {
    const journal = new Journal(budget.history, run);
    const { opening, applied } = journal.baseFor(run.moment);
    const world = await despiteLosses(device, options.signal, () => openWorld(device, budget, opening, options));
    const simulation = new Simulation(device, new Playhead(world, applied, new Recorder(journal)));
    try {
      await simulation.run(options.signal, (signal) => simulation.playhead.seek(run.moment, { ...options, signal }));
      return simulation;
    } catch (error) {
      simulation.dispose();
      throw error;
    }
  }

  private constructor(
    readonly device: Device,
    readonly playhead: Playhead,
  ) {
    super();
    this.furthest = this.generation;
  }

  get world(): World {
    return this.playhead.world;
  }

  get journal(): Journal {
    return this.playhead.journal;
  }

  get moment(): Moment {
    return this.#owed ?? this.playhead.moment;
  }

  get generation(): number {
    return this.moment.generation;
  }

  get busy(): boolean {
    return this.#waiting > 0;
  }

  /** Whether a call is queued behind the one under way. */
  get hasWaiting(): boolean {
    return this.#waiting > 1;
  }

  /** Changes recorded on the way, which are there only after a rewind, happen again. */
  step(generations: number, options: SeekOptions = {}): Promise<void> {
    let goal: number | undefined;
    return this.run(options.signal, (signal) => {
      goal ??= this.generation + generations;
      return this.seek(goal, { ...options, signal });
    });
  }

  /** For use within `run`. */
  async seek(generation: number, options: SeekOptions): Promise<void> {
    const first = this.journal.runStart().generation;
    if (generation < first || generation > Number.MAX_SAFE_INTEGER) {
      throw new LifeError(
        'bad-argument',
        `This run goes from generation ${first} to 2⁵³ − 1, so it has no ${generation}.`,
      );
    }
    await this.playhead.seek(this.journal.momentAt(generation), options);
  }

  /** The one way in which a field changes other than by stepping. It displaces what had come after this moment. */
  change(made: Change | Making, { gesture, ...options }: ChangeOptions = {}): Promise<void> {
    let change: Change | undefined;
    let recorded = false;
    return this.run(options.signal, async (signal) => {
      // Recovery has replayed it.
      if (recorded) return;
      const { playhead, world, moment } = this;
      change ??= typeof made === 'function' ? await made(world) : made;
      const inPlace = !change.start && !change.convert;
      const inverse = gesture && inPlace ? await inverseOf(world, change.edits) : undefined;
      await playhead.perform(change, { ...options, signal });
      this.journal.record(moment, { change, generation: moment.generation, gesture, inverse });
      recorded = true;
      playhead.applied++;
      this.furthest = this.generation;
      await this.device.finished();
    });
  }

  measure(signal?: AbortSignal): Promise<Measurement & Moment> {
    return this.run(signal, async (stop) => ({ ...(await this.world.measure(stop)), ...this.moment }));
  }

  read(area: Rect, options: ProgressOptions = {}): Promise<Uint8Array> {
    return this.run(options.signal, (signal) =>
      readStates(this.world.field, this.world.toField(area), { ...options, signal }),
    );
  }

  /** Replays the field after a lost context, which any other call would do too. An abort settles for how far it got. */
  recover(options: ProgressOptions): Promise<void> {
    return this.#enqueue(options.signal, (signal) =>
      despiteLosses(this.device, signal, () => this.#recover({ ...options, signal })).finally(() => {
        if (this.world.field.exists) this.#owed = undefined;
      }),
    );
  }

  /** Gives a task the field to itself. The task must be safe to run again. */
  run<Result>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.#enqueue(signal, (stop) =>
      despiteLosses(this.device, stop, async () => {
        await this.#recover({ signal: stop });
        return task(stop);
      }),
    );
  }

  /** Whatever is under way or waiting is refused. Resolves once the field is freed. */
  dispose(): Promise<void> {
    this.#ended.abort(new LifeError('disposed', 'This field has been disposed of.'));
    return this.#queue.then(() => this.world.dispose());
  }

  async #recover(options: ProgressOptions): Promise<void> {
    if (this.world.field.exists && !this.#owed) return;
    this.#owed ??= this.playhead.moment;
    await this.playhead.seek(this.#owed, options);
    this.#owed = undefined;
  }

  #enqueue<Result>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.#waiting++;
    const result = this.#queue
      .then(() =>
        withAnySignal([signal, this.#ended.signal], (stop) => {
          stop.throwIfAborted();
          this.dispatchEvent(new Event('change'));
          return task(stop);
        }),
      )
      .finally(() => {
        this.#waiting--;
        this.furthest = Math.max(this.furthest, this.generation);
        this.dispatchEvent(new Event('change'));
      });
    this.#queue = result.catch(() => {});
    return result;
  }
}

/**
 * On a lost context a call can fail in any way, so whatever fails across a loss is tried again.
 * But not what ran out of memory: it would lose the context again, and browsers block a site for that.
 */
async function despiteLosses<Result>(
  device: Device,
  signal: AbortSignal | undefined,
  task: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    await device.ready(signal);
    const { epoch } = device;
    try {
      return await task();
    } catch (error) {
      const isTooLarge = error instanceof LifeError && error.code === 'too-large';
      if (device.holds(epoch) || signal?.aborted || isTooLarge) throw error;
      if (attempt === MAX_ATTEMPTS) device.checkHolds(epoch);
    }
  }
}
