import type { Kernel } from './passes/kernel.ts';
import type { Work } from './gl/slices.ts';
import { step, strideOf } from './passes/step.ts';
import type { Horizon } from './horizon.ts';
import type { World } from './windowed-field.ts';

export interface StepOptions {
  readonly signal?: AbortSignal;
  /** Asked after each pass. Once it is true the step ends there, short of its goal. */
  readonly isOver?: () => boolean;
}

/** The GPU runs dry after each batch, so batches are long, but for a kernel that may be about to be replaced. */
const BATCH_MS = { tuned: 250, untuned: 50 };
/** An endless field's margin should last this many times as long as a measurement takes to come back. */
const MARGIN_PER_LATENESS = 3;

/** Steps a world in batches. Between two of them the kernel may change, the window move, or a checkpoint be taken. */
export class Stepper {
  /** The generations in a full pass. */
  stride = 1;
  #latest: { world: World; generationsPerMs: number } | undefined;

  /** Steps toward a generation until a batch's time is up. Resolves with how long that took. */
  async runBatch(world: World, goal: number, { signal, isOver }: StepOptions): Promise<number> {
    const { device } = world.field;
    const lateMs = device.lateness.milliseconds;
    const speed = this.#latest?.world === world ? this.#latest.generationsPerMs : 0;
    const wantedMargin = Math.min(speed * lateMs * MARGIN_PER_LATENESS, goal - world.generation);
    const { kernel, horizon } = await world.prepareToStep(signal, wantedMargin);
    const { field, kernels, generation: first } = world;
    this.stride = strideOf(field, kernel);

    const start = performance.now();
    const deadline = start + (kernels.isTuned ? BATCH_MS.tuned : BATCH_MS.untuned);
    const margin = horizon.clearance;
    // With half of its margin gone, an endless field is due for another window.
    const ends = (): boolean => performance.now() >= deadline || horizon.clearance < margin / 2 || isOver?.() === true;
    await kernel.slicer.run(device, this.#passes(world, kernel, horizon, goal, ends), signal);
    const endedAt = performance.now();

    const generations = field.generation - first;
    const workMs = Math.max(0, endedAt - start - lateMs);
    const tiles = field.tiles.width * field.tiles.height;
    kernels.noteBatch(kernel, { tiles, generations, generationsLeft: goal - field.generation, workMs, endedAt });
    device.texelsPerSlice = kernel.slicer.allowance;
    if (generations >= margin / 2)
      this.#latest = { world, generationsPerMs: generations / Math.max(workMs, lateMs, 1) };
    return endedAt - start;
  }

  *#passes({ field }: World, kernel: Kernel, horizon: Horizon, goal: number, ends: () => boolean): Work {
    do {
      const stride = Math.min(this.stride, goal - field.generation);
      yield* horizon.lookAhead(stride);
      if (field.generation + stride > horizon.generation) return;
      yield* step(field, kernel, stride);
    } while (field.generation < goal && !ends());
  }
}
