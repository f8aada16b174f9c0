import type { Device } from '../gpu/device.ts';
import { buildKernel, type Kernel } from '../gpu/kernel.ts';
import { TILE } from '../gpu/layout.ts';
import { step } from '../gpu/step.ts';
import { RuleProgram } from '../kernel/program.ts';
import { LifeError } from '../life/error.ts';
import type { Rule } from '../life/rule.ts';
import { sleepsCorrectly, stepsCorrectly, withScratchField } from './self-check.ts';

export interface Variant {
  readonly targets: number;
  readonly reach: number;
}

/** A longer reach saves passes, and a shorter one saves margin and registers. Devices differ in which matters more. */
export const FAST_VARIANTS: readonly Variant[] = [
  { targets: 4, reach: 8 },
  { targets: 4, reach: 6 },
];
/** It compiles in a fraction of the time, and serves a device that cannot draw to four targets or gets that wrong. */
export const SIMPLE_VARIANT: Variant = { targets: 1, reach: 4 };

/** From this many gates a row, the fast variants take seconds to compile, so the rule starts on the simple one. */
const SLOW_TO_COMPILE = 60;
/** Tuning waits until a rule has kept the GPU this busy, so that light use never pays for it. */
const BUSY_MS_BEFORE_TUNING = 400;
const TRIAL_MS = 40;
/** Timings are noisy, so an earlier variant keeps its place unless it is clearly beaten. */
const WINNING_MARGIN = 1.08;
const MAX_REMEMBERED = 32;

const choices = new WeakMap<Device, Map<string, KernelChoice>>();

/** The kernel that runs one rule on one device: first any that is correct there, later the fastest. */
export class KernelChoice {
  /** Whether the kernel was seen to skip sleeping patches correctly. */
  sleeps = false;
  readonly #device: Device;
  readonly #rule: Rule;
  readonly #candidates: Kernel[];
  #current: Promise<Kernel> | undefined;
  #tuning: Promise<void> | undefined;
  #busyMs = 0;
  #compiling = false;

  static for(device: Device, rule: Rule, walled: boolean): KernelChoice {
    const known = choices.get(device) ?? new Map<string, KernelChoice>();
    choices.set(device, known);
    // A restored context may be on another GPU, so its kernels are checked afresh.
    const key = `${device.epoch} ${rule.name} ${walled}`;
    let choice = known.get(key);
    if (!choice) {
      choice = new KernelChoice(device, rule, walled);
      if (known.size === MAX_REMEMBERED) known.delete([...known.keys()][0]);
      known.set(key, choice);
    }
    return choice;
  }

  private constructor(device: Device, rule: Rule, walled: boolean) {
    const program = new RuleProgram(rule);
    const startsSimple = program.gates * program.planes >= SLOW_TO_COMPILE;
    const variants = startsSimple ? [SIMPLE_VARIANT, ...FAST_VARIANTS] : [...FAST_VARIANTS, SIMPLE_VARIANT];
    this.#device = device;
    this.#rule = rule;
    this.#candidates = variants.map((variant) => buildKernel(program, { ...variant, walled }));
  }

  kernel(): Promise<Kernel> {
    this.#current ??= this.#firstCorrect().catch((error) => {
      this.#current = undefined;
      throw error;
    });
    return this.#current;
  }

  /** Tells how long a step took. Once tuning is worth it, the other kernels compile while stepping goes on. */
  noteStep(milliseconds: number): void {
    if (milliseconds >= TRIAL_MS) this.#busyMs += milliseconds;
    if (this.#busyMs < BUSY_MS_BEFORE_TUNING || this.#compiling || this.#tuning) return;
    this.#compiling = true;
    const compiled = this.#candidates.filter(isFast).map(({ overAll }) => this.#device.prepare(overAll));
    // Should tuning fail, the kernel in use stays.
    Promise.allSettled(compiled)
      .then(() => this.tune())
      .catch(() => {});
  }

  /** Times the correct kernels against each other. Steps wait for it, or they would spoil the timings. */
  tune(): Promise<void> {
    if (!this.#tuning) {
      const first = this.kernel();
      const tuned = first.then((kernel) => this.#fastest(kernel));
      this.#current = tuned.catch(() => first);
      this.#tuning = tuned.then(() => {});
    }
    return this.#tuning;
  }

  async #firstCorrect(): Promise<Kernel> {
    for (const kernel of this.#candidates) if (await this.#isCorrect(kernel)) return kernel;
    const { renderer } = this.#device;
    throw new LifeError('gpu-failure', `${renderer} computes ${this.#rule.name} wrongly, so it is not run there.`);
  }

  async #isCorrect(kernel: Kernel): Promise<boolean> {
    const { epoch } = this.#device;
    try {
      await this.#device.prepare(kernel.overAll);
      const correct = await stepsCorrectly(this.#device, kernel, this.#rule);
      this.#device.checkHolds(epoch);
      return correct;
    } catch (error) {
      if (error instanceof LifeError && error.code === 'gpu-failure') return false;
      throw error;
    }
  }

  async #fastest(first: Kernel): Promise<Kernel> {
    const rivals = [first];
    for (const kernel of this.#candidates.slice(this.#candidates.indexOf(first) + 1).filter(isFast)) {
      if (await this.#isCorrect(kernel)) rivals.push(kernel);
    }
    const speeds = await this.#time(rivals);
    let best = 0;
    for (const [index, speed] of speeds.entries()) if (speed > speeds[best] * WINNING_MARGIN) best = index;
    await this.#device.prepare(rivals[best].overAwake);
    this.sleeps = await sleepsCorrectly(this.#device, rivals[best]);
    return rivals[best];
  }

  /** Generations a millisecond, the best of a few rounds, on a field that suits the device's power. */
  #time(kernels: Kernel[]): Promise<number[]> {
    const tiles = Math.min(Math.max(kernels[0].slicer.allowance / 4, 2 ** 11), 2 ** 17);
    const side = Math.ceil(Math.sqrt(tiles * TILE.width * TILE.height) / 128) * 128;
    return withScratchField(this.#device, kernels[0], { width: side, height: side }, async (field) => {
      const speeds = kernels.map(() => 0);
      for (let round = 0; round < 3; round++) {
        for (const [index, kernel] of kernels.entries()) {
          const [start, from] = [performance.now(), field.generation];
          const timeUp = AbortSignal.timeout(TRIAL_MS);
          await kernel.slicer.run(this.#device, step(field, kernel, Infinity), timeUp).catch((error) => {
            if (error !== timeUp.reason) throw error;
          });
          speeds[index] = Math.max(speeds[index], (field.generation - from) / (performance.now() - start));
        }
      }
      return speeds;
    });
  }
}

function isFast({ targets }: Variant): boolean {
  return targets > SIMPLE_VARIANT.targets;
}
