import { RuleProgram } from '../../kernel/program.ts';
import { LifeError } from '../../life/error.ts';
import type { LifeLikeRule } from '../../life/rule.ts';
import type { Device } from '../gl/device.ts';
import { canDrawTo } from '../gl/render-targets.ts';
import type { Layout } from '../layout.ts';
import type { Kernel } from '../passes/kernel.ts';
import { compileCost, expectedBlockingMs, MAX_BLOCKING_MS } from './compile-cost.ts';
import { Demand, TELLING_MS, type TimedBatch } from './demand.ts';
import { type KernelRecord, readRecord, writeRecord } from './records.ts';
import { compileAndCheck, falseIfNotCompiled, sleepsCorrectly } from './self-check.ts';
import { Trial } from './trial.ts';
import { fasterKernels, smallKernel } from './variants.ts';

/** For less work than this, no faster kernel is even considered. */
const LEAST_DEMAND_MS = 300;
/** A faster kernel saves about half of the work, and that has to pay for compiling it. */
const DEMAND_PER_BLOCKING_MS = 2;
/** A field that keeps up needs no faster kernel. If it is this large and runs on, sleeping still saves much work. */
const SLEEPS_UNTUNED = { tiles: 8192, batches: 30 };

/** The kernel that runs one rule on one device: a small one at first, and a faster one once a field needs it. */
export class KernelChoice {
  /** Whether the choice is final, but for a kernel that turns out slow. */
  isTuned = false;
  readonly #device: Device;
  readonly #rule: LifeLikeRule;
  /** That of the first field to run the rule. */
  readonly #layout: Layout;
  readonly #name: string;
  readonly #small: Kernel;
  readonly #demand = new Demand();
  #kernel: Kernel;
  #faster: Kernel[] | undefined;
  /** The kernel that was seen to skip sleeping patches correctly. */
  #sleeper: Kernel | undefined;
  #checkedForSleep: { kernel: Kernel; checking: Promise<void> } | undefined;
  #largeBatches = 0;
  #record: KernelRecord | undefined;
  #starting: Promise<void> | undefined;
  #tuning: Promise<void> | undefined;
  #lastBatch: TimedBatch | undefined;
  #trial: Trial | undefined;

  constructor(device: Device, rule: LifeLikeRule, layout: Layout) {
    const { walled } = layout;
    this.#device = device;
    this.#rule = rule;
    this.#name = walled ? `${rule.name} walled` : rule.name;
    this.#layout = layout;
    this.#kernel = this.#small = smallKernel(new RuleProgram(rule), walled);
    this.#record = readRecord(device.renderer, this.#name);
  }

  /** It may be used once `start` has resolved, and may be another from one batch to the next. */
  get kernel(): Kernel {
    return this.#kernel;
  }

  get sleeps(): boolean {
    return this.#sleeper === this.#kernel;
  }

  /** Compiles and checks the small kernel. */
  start(): Promise<void> {
    this.#starting ??= this.#startCorrect().catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  /** Hears of each stretch of stepping, and tunes when that is worth it. Should tuning fail, the kernel stays. */
  noteBatch(kernel: object, batch: TimedBatch): void {
    if (kernel !== this.#kernel) return;
    // Single generations and counted ones are slower on any kernel, so they are no fair comparison.
    if (batch.workMs >= TELLING_MS && batch.generationsLeft > 0 && !batch.isCounted) {
      // No kernel could match a batch that skipped, should the field wake.
      this.#lastBatch = batch.hasSkipped ? undefined : batch;
      this.#judge(batch);
    }
    const demandMs = this.#demand.note(batch);
    const isLarge = batch.tiles >= SLEEPS_UNTUNED.tiles && !this.#tuning;
    if (isLarge && ++this.#largeBatches === SLEEPS_UNTUNED.batches) this.#checkSleeping().catch(() => {});
    if (this.#tuning || demandMs < LEAST_DEMAND_MS) return;
    const next = this.#nextKernel();
    if (!next || demandMs >= DEMAND_PER_BLOCKING_MS * this.#blockingMs(next)) this.tune().catch(() => {});
  }

  /** Moves up to the fastest kernel that the device can afford to compile, and turns sleeping on. Stepping goes on. */
  tune(): Promise<void> {
    this.#tuning ??= this.#climb().finally(() => (this.isTuned = true));
    return this.#tuning;
  }

  /** Frees the programs, once nothing is compiling any more. */
  async dispose(): Promise<void> {
    await Promise.allSettled([this.#starting, this.#tuning, this.#checkedForSleep?.checking]);
    for (const { shader, counting } of [this.#small, ...(this.#faster ?? [])]) {
      this.#device.forget(shader);
      if (counting) this.#device.forget(counting.shader);
    }
  }

  async #startCorrect(): Promise<void> {
    if (await this.#passesCheck(this.#small)) return;
    if (await this.#moveUp()) return;
    const { renderer } = this.#device;
    throw new LifeError('gpu-failure', `${renderer} computes ${this.#rule.name} wrongly, so it is not run there.`);
  }

  async #climb(): Promise<void> {
    await this.start();
    // Each compile tells more about the next, so a kernel that looked too costly at first may be reached in steps.
    while (await this.#moveUp());
    await this.#checkSleeping();
  }

  /** Takes the fastest affordable kernel that is correct here. False if there is none. */
  async #moveUp(): Promise<boolean> {
    for (let next = this.#nextKernel(); next; next = this.#nextKernel()) {
      if (!canDrawTo(this.#device, next.targets) || !(await this.#passesCheck(next).catch(falseIfNotCompiled))) {
        this.#reject(next);
        continue;
      }
      next.slicer.follow(this.#kernel.slicer);
      this.#trial = this.#lastBatch && new Trial(this.#kernel, this.#lastBatch);
      this.#lastBatch = undefined;
      this.#kernel = next;
      return true;
    }
    return false;
  }

  #nextKernel(): Kernel | undefined {
    this.#faster ??= fasterKernels(this.#small);
    return this.#faster
      .slice(this.#faster.indexOf(this.#kernel) + 1)
      .findLast(
        (kernel) => !this.#record?.rejected.includes(kernel.statements) && this.#blockingMs(kernel) <= MAX_BLOCKING_MS,
      );
  }

  #blockingMs({ statements }: Kernel): number {
    return this.#record ? expectedBlockingMs(this.#record.cost, statements) : Infinity;
  }

  /** It throws if the kernel does not compile. */
  async #passesCheck(kernel: Kernel): Promise<boolean> {
    const { isCorrect, times } = await compileAndCheck(this.#device, kernel, this.#rule, this.#layout);
    if (kernel.statements > (this.#record?.cost.statements ?? 0)) {
      const cost = compileCost(this.#device, kernel.statements, times);
      this.#remember({ rejected: [], ...this.#record, cost });
    }
    return isCorrect;
  }

  async #checkSleeping(): Promise<void> {
    const kernel = this.#kernel;
    if (this.#checkedForSleep?.kernel !== kernel) {
      const checking = sleepsCorrectly(this.#device, kernel, this.#layout).then((isCorrect) => {
        if (isCorrect && kernel === this.#kernel) this.#sleeper = kernel;
      });
      this.#checkedForSleep = { kernel, checking };
    }
    await this.#checkedForSleep.checking;
  }

  #judge(batch: TimedBatch): void {
    const trial = this.#trial;
    const verdict = this.isTuned ? trial?.note(batch) : undefined;
    if (!trial || !verdict) return;
    this.#trial = undefined;
    if (verdict === 'won') return;
    this.#reject(this.#kernel);
    this.#kernel = trial.former;
    this.#tuning = this.#climb().catch(() => {});
  }

  #reject({ statements }: Kernel): void {
    if (this.#record)
      this.#remember({ ...this.#record, rejected: [...this.#record.rejected, statements], rejectedAt: Date.now() });
  }

  #remember(record: KernelRecord): void {
    this.#record = record;
    writeRecord(this.#device.renderer, this.#name, record);
  }
}
