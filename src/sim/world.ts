import { copyField } from '../gpu/copy.ts';
import type { Device } from '../gpu/device.ts';
import { Field } from '../gpu/field.ts';
import { bytesOf, checkFits, fits, formatBytes, type Limits } from '../gpu/layout.ts';
import { type Measurement, measure } from '../gpu/measure.ts';
import { pourSoup } from '../gpu/soup.ts';
import { stamp } from '../gpu/stamp.ts';
import { step, strideOf } from '../gpu/step.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { type Point, type Rect, translate, union } from '../life/rect.ts';
import { planesFor, type Rule } from '../life/rule.ts';
import { EMPTY } from '../life/soup.ts';
import { type Surface, wholeOf } from '../life/surface.ts';
import { unlessAborted } from './abort.ts';
import type { Budget } from './budget.ts';
import type { Edit } from './edit.ts';
import { KernelChoice } from './kernels.ts';
import { placements } from './placement.ts';
import { clearance, LEAST_MARGIN, type Window, windowAround } from './window.ts';

export interface Setup {
  readonly surface: Surface;
  readonly rule: Rule;
  readonly generation: number;
}

/** A long step goes in legs of about this long, between which the kernel may change. */
const LEG_MS = 250;
const NOTHING = { x: 0, y: 0, width: 1, height: 1 };

/** A rule on a surface, held in a field that grows along any infinite axis. It does one thing at a time. */
export class World {
  field: Field;
  /** The part of the surface that the field holds. */
  window: Rect;
  readonly surface: Surface;
  readonly rule: Rule;
  /** Off only where raw speed is measured. */
  maySleep = true;
  /** The generations in a full pass. */
  stride = 1;
  readonly #device: Device;
  readonly #budget: Budget;
  /** Generations that are known to keep every cell within the window. */
  #clearance = 0;
  /** What an edit needed. A pattern that was opened above the growth budget still gets room to move. */
  #editedBytes = 0;
  #passesPerLeg = 4;

  static async create(device: Device, setup: Setup, budget: Budget): Promise<World> {
    const limits = { maxTextureSize: device.maxTextureSize, memoryBudget: budget.field };
    const { area, layout } = windowAround(NOTHING, setup.surface, planesFor(setup.rule.states), limits);
    checkFits(layout, limits);
    await KernelChoice.for(device, setup.rule, layout.walled).kernel();
    return new World(await Field.create(device, layout), area, setup, budget);
  }

  private constructor(field: Field, window: Rect, { surface, rule, generation }: Setup, budget: Budget) {
    this.field = field;
    this.window = window;
    this.surface = surface;
    this.rule = rule;
    this.#device = field.device;
    this.#budget = budget;
    field.generation = generation;
  }

  get generation(): number {
    return this.field.generation;
  }

  get kernels(): KernelChoice {
    return KernelChoice.for(this.#device, this.rule, this.field.layout.walled);
  }

  /** From the surface's coordinates to the field's. */
  toField<Place extends Point>(place: Place): Place {
    return { ...place, x: place.x - this.window.x, y: place.y - this.window.y };
  }

  async measure(signal?: AbortSignal): Promise<Measurement> {
    const { population, bounds } = await measure(this.field, signal);
    return { population, bounds: bounds && translate(bounds, this.window) };
  }

  async advance(generations: number, signal?: AbortSignal): Promise<void> {
    const { kernels } = this;
    for (const goal = this.generation + generations; this.generation < goal; ) {
      const kernel = await unlessAborted(kernels.kernel(), signal);
      if (this.#clearance < LEAST_MARGIN) await this.#makeWay(signal);
      const { field } = this;
      field.sleep.enabled = this.maySleep && kernels.sleeps;
      this.stride = strideOf(field, kernel);
      const passes = Math.min(this.#passesPerLeg, Math.floor(this.#clearance / this.stride));
      const leg = Math.min(goal - this.generation, passes * this.stride);
      this.#clearance -= leg;

      const start = performance.now();
      await kernel.slicer.run(this.#device, step(field, kernel, leg), signal);
      const took = performance.now() - start;
      kernels.noteStep(took);
      if (leg === this.#passesPerLeg * this.stride) {
        this.#passesPerLeg = Math.ceil(this.#passesPerLeg * Math.min(4, LEG_MS / took));
      }
    }
  }

  async apply(edit: Edit, options?: ProgressOptions): Promise<void> {
    this.#clearance = 0;
    if (edit.kind === 'clear') return pourSoup(this.field, EMPTY, this.field.cells, this.window);
    if (edit.kind === 'soup') {
      await this.#takeIn(edit.area);
      return pourSoup(this.field, edit.soup, this.toField(edit.area), this.window);
    }
    const bounds = edit.cells.bounds();
    if (!bounds) return;
    if (edit.cells.highestState() >= this.rule.states) {
      throw new LifeError(
        'does-not-fit',
        `This pattern has more states than the ${this.rule.states} of ${this.rule.name}.`,
      );
    }
    const positions = placements(bounds, edit.position, this.surface);
    await this.#takeIn(translate(bounds, edit.position));
    for (const position of positions) await stamp(this.field, edit.cells, this.toField(position), options);
  }

  dispose(): void {
    this.field.dispose();
  }

  /** Makes the window hold an area that is about to be edited. */
  async #takeIn(area: Rect): Promise<void> {
    if (clearance(area, this.window, this.surface) >= 0) return;
    const limits = this.#limits(this.#budget.field);
    const wanted = union((await this.measure()).bounds, area);
    const window = windowAround(wanted, this.surface, this.field.layout.planes, limits);
    checkFits(window.layout, limits);
    await this.#moveTo(window);
    this.#editedBytes = bytesOf(window.layout);
  }

  /** Finds how far the pattern can safely run, and grows or recentres the window if that is not far. */
  async #makeWay(signal?: AbortSignal): Promise<void> {
    const bounds = wholeOf(this.surface) ? undefined : (await this.measure(signal)).bounds;
    if (bounds && clearance(bounds, this.window, this.surface) < LEAST_MARGIN) {
      const budget = Math.min(this.#budget.field, Math.max(this.#budget.growth, 2 * this.#editedBytes));
      const window = windowAround(bounds, this.surface, this.field.layout.planes, this.#limits(budget));
      if (!fits(window.layout, this.#limits(budget))) {
        const limit = bytesOf(window.layout) > budget ? `the ${formatBytes(budget)} that it may take` : 'a texture';
        throw new LifeError(
          'too-large',
          `Stopped at generation ${this.generation}: the pattern spans ${bounds.width}×${bounds.height} cells, and its field cannot grow beyond ${limit}.`,
        );
      }
      await this.#moveTo(window);
    }
    this.#clearance = clearance(bounds, this.window, this.surface);
  }

  async #moveTo({ area, layout }: Window): Promise<void> {
    const field = await Field.create(this.#device, layout);
    await copyField(this.field, field, { x: this.window.x - area.x, y: this.window.y - area.y });
    field.generation = this.generation;
    this.field.dispose();
    this.field = field;
    this.window = area;
  }

  #limits(memoryBudget: number): Limits {
    return { maxTextureSize: this.#device.maxTextureSize, memoryBudget };
  }
}
