import type { ProgressOptions } from '../life/progress.ts';
import type { Change } from '../engine/change.ts';
import { applyEdits, openWorld } from '../sim/editing.ts';
import { type Checkpoint, isLater, type Journal, type Moment } from './history.ts';
import type { Recorder } from './checkpoints.ts';
import { type StepOptions, Stepper } from '../gpu/stepper.ts';
import type { World } from '../gpu/windowed-field.ts';

export interface SeekOptions extends ProgressOptions, StepOptions {
  /** Computes every generation, even where a proven period would allow a jump. */
  readonly everyGeneration?: boolean;
}

/** A shorter way is quicker stepped than jumped. */
const LEAST_JUMP = 1024;
/** One step back is often followed by more, so a long replay leaves a checkpoint this far before its end. */
const STEP_BACK_ROOM = 48;

/** A world that can be moved to any moment of a journal. */
export class Playhead {
  readonly stepper = new Stepper();

  constructor(
    public world: World,
    public applied: number,
    readonly recorder: Recorder,
  ) {}

  get journal(): Journal {
    return this.recorder.journal;
  }

  get moment(): Moment {
    return { applied: this.applied, generation: this.world.generation };
  }

  /** An abort leaves the world at an exact moment on the way. */
  async seek(to: Moment, options: SeekOptions = {}): Promise<void> {
    const { journal } = this;
    const base = journal.baseFor(to);
    const goesOn = this.world.field.exists && journal.leadsTo(this.moment, to);
    // Restoring costs about as much as a few dozen passes.
    const farBehind = isLater(base, { ...this.moment, generation: this.world.generation + LEAST_JUMP / 4 });
    if (!goesOn || (farBehind && !options.everyGeneration)) await this.#restore(base);

    const from = this.world.generation;
    const report = (): void => options.onProgress?.((this.world.generation - from) / (to.generation - from));
    for (; this.applied < to.applied; this.applied++) {
      const { change, generation } = journal.entries[this.applied];
      await this.#advance(generation, options, report);
      options.signal?.throwIfAborted();
      if (this.world.generation < generation) return;
      await this.perform(change);
    }
    if (!goesOn && to.generation - this.world.generation > 2 * STEP_BACK_ROOM) {
      await this.#advance(to.generation - STEP_BACK_ROOM, options, report);
      if (this.recorder.isDue(this.world, 0, 0.1)) await this.recorder.take(this.world, this.applied, options.signal);
    }
    await this.#advance(to.generation, options, report);
  }

  /** Makes a change whole or not at all. Only an opening can be aborted, since it is built aside. */
  async perform({ start, convert, edits }: Change, options?: ProgressOptions): Promise<void> {
    const { world } = this;
    if (start) {
      this.#replace(await openWorld(world.field.device, world.budget, { start, edits }, options));
      return;
    }
    if (convert && convert.shift.x === 0 && convert.shift.y === 0 && world.suits(convert)) {
      await world.adopt({ ...world.setup, rule: convert.rule });
    } else if (convert) this.#replace(await world.converted(convert));
    await applyEdits(this.world, edits);
  }

  /** Reuses the field where it can, since there may be no memory for a second. */
  async #restore({ opening, applied }: Checkpoint): Promise<void> {
    const reuses = this.world.suits(opening.start);
    await (reuses ? this.world.adopt(opening.start) : this.perform(opening));
    this.applied = applied;
    if (!reuses) return;
    await applyEdits(this.world, [{ kind: 'clear' }]);
    await applyEdits(this.world, opening.edits);
  }

  #replace(world: World): void {
    world.maySleep = this.world.maySleep;
    this.world.dispose();
    this.world = world;
  }

  async #advance(goal: number, options: SeekOptions, report: () => void): Promise<void> {
    const { world, recorder } = this;
    const cycle = options.everyGeneration ? undefined : this.journal.entries[this.applied - 1].cycle;
    while (world.generation < goal) {
      const laps = cycle && world.generation >= cycle.since ? Math.floor((goal - world.generation) / cycle.period) : 0;
      if (cycle && laps * cycle.period >= LEAST_JUMP) {
        await world.leap(laps * cycle.period, { x: laps * cycle.dx, y: laps * cycle.dy });
      } else if (recorder.isDue(world, await this.stepper.runBatch(world, goal, options))) {
        await recorder.take(world, this.applied, options.signal);
      }
      report();
      if (options.isOver?.()) return;
    }
  }
}
