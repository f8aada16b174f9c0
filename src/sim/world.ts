import { copyField } from '../gpu/copy.ts';
import type { Device } from '../gpu/device.ts';
import { Field } from '../gpu/field.ts';
import type { Kernel } from '../gpu/kernel.ts';
import { bytesOf, checkFits, fits, formatBytes, type Limits } from '../gpu/layout.ts';
import { type Measurement, measure } from '../gpu/measure.ts';
import { strideOf } from '../gpu/step.ts';
import { LifeError } from '../life/error.ts';
import type { Credits } from '../life/pattern.ts';
import { type Point, type Rect, translate, union } from '../life/rect.ts';
import { planesFor, type Rule } from '../life/rule.ts';
import { type Surface, wholeOf } from '../life/surface.ts';
import { unlessAborted } from './abort.ts';
import type { Budget } from './budget.ts';
import type { Conversion, Setup } from './change.ts';
import { KernelChoice } from './kernels.ts';
import { clearance, LEAST_MARGIN, type Window, windowAround } from './window.ts';

/** What may be run now: a kernel, and how many generations are sure to keep every cell within the window. */
export interface Leg {
  readonly kernel: Kernel;
  readonly stride: number;
  readonly safeGenerations: number;
}

const ORIGIN = { x: 0, y: 0, width: 1, height: 1 };

/** A rule on a surface, held in a field that grows along any infinite axis. It does one thing at a time. */
export class World {
  readonly surface: Surface;
  rule: Rule;
  credits: Credits | undefined;
  /** Off only where raw speed is measured. */
  maySleep = true;
  /** Up to this generation no cell can leave the window. */
  #safeUntil = -Infinity;
  /** What an edit needed. A pattern that was opened above the growth budget still gets room to move. */
  #editedBytes = 0;

  static async create(device: Device, budget: Budget, setup: Setup, around: Rect = ORIGIN): Promise<World> {
    const limits = { maxTextureSize: device.maxTextureSize, memoryBudget: budget.field };
    const { area, layout } = windowAround(around, setup.surface, planesFor(setup.rule.states), limits);
    checkFits(layout, limits);
    await KernelChoice.for(device, setup.rule, layout.walled).kernel();
    return new World(await Field.create(device, layout), area, budget, setup);
  }

  /** `window` is the part of the surface that the field holds. */
  private constructor(
    public field: Field,
    public window: Rect,
    readonly budget: Budget,
    { surface, rule, generation, credits }: Setup,
  ) {
    this.surface = surface;
    this.rule = rule;
    this.credits = credits;
    field.generation = generation;
  }

  get generation(): number {
    return this.field.generation;
  }

  get setup(): Setup {
    return { surface: this.surface, rule: this.rule, generation: this.generation, credits: this.credits };
  }

  get kernels(): KernelChoice {
    return KernelChoice.for(this.field.device, this.rule, this.field.layout.walled);
  }

  /** From the surface's coordinates to the field's. */
  toField<Place extends Point>(place: Place): Place {
    return { ...place, x: place.x - this.window.x, y: place.y - this.window.y };
  }

  async measure(signal?: AbortSignal): Promise<Measurement> {
    const { population, bounds } = await measure(this.field, signal);
    return { population, bounds: bounds && translate(bounds, this.window) };
  }

  /** Whether the field that is there could hold this as well. */
  suits({ surface, rule }: Pick<Setup, 'surface' | 'rule'>): boolean {
    const same = JSON.stringify(surface) === JSON.stringify(this.surface);
    return same && rule.states === this.rule.states && this.field.exists;
  }

  /** Takes on a setup that it suits. The cells stay. */
  async adopt({ rule, generation, credits }: Setup): Promise<void> {
    await KernelChoice.for(this.field.device, rule, this.field.layout.walled).kernel();
    this.rule = rule;
    this.credits = credits;
    this.field.generation = generation;
    this.field.disturb();
    this.#safeUntil = -Infinity;
  }

  /** A new world with these cells. A rule with fewer states keeps the live cells and drops the dying ones. */
  async converted({ surface, rule, shift }: Conversion): Promise<World> {
    const bounds = wholeOf(surface) ? undefined : (await this.measure()).bounds;
    const setup = { ...this.setup, surface, rule };
    const world = await World.create(this.field.device, this.budget, setup, bounds && translate(bounds, shift));
    const dropDying = rule.states < this.rule.states;
    await copyField(this.field, world.field, world.toField(translate(this.window, shift)), { dropDying });
    world.#editedBytes = bytesOf(world.field.layout);
    return world;
  }

  /** Gets ready to step, growing or recentring the window if the pattern is near its end. */
  async nextLeg(signal?: AbortSignal): Promise<Leg> {
    const { kernels } = this;
    const kernel = await unlessAborted(kernels.kernel(), signal);
    if (this.#safeUntil - this.generation < LEAST_MARGIN) await this.#makeWay(signal);
    this.field.sleep.enabled = this.maySleep && kernels.sleeps;
    return { kernel, stride: strideOf(this.field, kernel), safeGenerations: this.#safeUntil - this.generation };
  }

  /** Comes before every edit, and makes the window hold the area in which it may bring cells to life. */
  async makeRoom(area: Rect | undefined): Promise<void> {
    this.#safeUntil = -Infinity;
    if (!area || clearance(area, this.window, this.surface) >= 0) return;
    const limits = this.#limits(this.budget.field);
    const wanted = union((await this.measure()).bounds, area);
    const window = windowAround(wanted, this.surface, this.field.layout.planes, limits);
    checkFits(window.layout, limits);
    await this.#moveTo(window, [this.window]);
    this.#editedBytes = bytesOf(window.layout);
  }

  /** Skips whole periods of a pattern that repeats, and moves it as far as it would have flown. */
  async leap(generations: number, flown: Point): Promise<void> {
    const { width, height } = this.surface;
    const x = width === Infinity ? 0 : ((flown.x % width) + width) % width;
    const y = height === Infinity ? 0 : ((flown.y % height) + height) % height;
    if (x > 0 || y > 0) {
      const copies = [x, x - width].flatMap((dx) =>
        [y, y - height].map((dy) => translate(this.window, { x: dx, y: dy })),
      );
      const wrapped = copies.filter((copy) => Number.isFinite(copy.x + copy.y));
      await this.#moveTo({ area: this.window, layout: this.field.layout }, wrapped);
    }
    this.window = translate(this.window, { x: width === Infinity ? flown.x : 0, y: height === Infinity ? flown.y : 0 });
    this.field.generation += generations;
    this.field.disturb();
    this.#safeUntil = -Infinity;
  }

  dispose(): void {
    this.field.dispose();
  }

  async #makeWay(signal?: AbortSignal): Promise<void> {
    const bounds = wholeOf(this.surface) ? undefined : (await this.measure(signal)).bounds;
    if (bounds && clearance(bounds, this.window, this.surface) < LEAST_MARGIN) {
      const budget = Math.min(this.budget.field, Math.max(this.budget.growth, 2 * this.#editedBytes));
      const window = windowAround(bounds, this.surface, this.field.layout.planes, this.#limits(budget));
      if (!fits(window.layout, this.#limits(budget))) {
        const limit = bytesOf(window.layout) > budget ? `the ${formatBytes(budget)} that it may take` : 'a texture';
        throw new LifeError(
          'too-large',
          `Stopped at generation ${this.generation}: the pattern spans ${bounds.width}×${bounds.height} cells, and its field cannot grow beyond ${limit}.`,
        );
      }
      await this.#moveTo(window, [this.window]);
    }
    this.#safeUntil = this.generation + clearance(bounds, this.window, this.surface);
  }

  /** Trades the field for a new one, into which it is copied at each of some places on the surface. */
  async #moveTo({ area, layout }: Window, places: Point[]): Promise<void> {
    const field = await Field.create(this.field.device, layout);
    for (const { x, y } of places) await copyField(this.field, field, { x: x - area.x, y: y - area.y });
    field.generation = this.generation;
    this.field.dispose();
    this.field = field;
    this.window = area;
  }

  #limits(memoryBudget: number): Limits {
    return { maxTextureSize: this.field.device.maxTextureSize, memoryBudget };
  }
}
