import type { Budget } from '../engine/budget.ts';
import { type Conversion, type Edit, type Opening, type Setup, suitsHashLife } from '../engine/change.ts';
import type {
  AdvanceOptions,
  Effort,
  Engine,
  EngineChoice,
  EngineName,
  Fingerprint,
  Measurement,
} from '../engine/engine.ts';
import { readAsEdits, snapshot } from '../engine/reading.ts';
import type { Bitmap } from '../life/bitmap.ts';
import { hasCode, LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Point, Rect } from '../life/rect.ts';
import { extentOf, UNBOUNDED } from '../life/surface.ts';
import { isDense, isMostlyEmpty, isSparse, startsOnHashLife } from './density.ts';
import type { Referee } from './referee.ts';
import { type EngineMakers, FLAT_OUT_MS } from './rivals.ts';

/**
 * Holds a field on the GPU or on HashLife, and hands it over when the other is cheaper or has the room that it lacks.
 * A handover changes no cell. What does not suit HashLife is always the GPU's.
 */
export class AutoEngine implements Engine {
  current: Engine;
  name: EngineName = 'gpu';
  #referee: Referee | undefined;
  #hiring: Promise<void> | undefined;
  /** Added to the current engine's, so that the sum never goes back. */
  #revisions = 0;
  /** Of the GPU, as it was when the present job first used it. */
  #wasReset = (): boolean => false;

  constructor(
    public makers: EngineMakers,
    readonly budget: Budget,
    public choice: EngineChoice = 'auto',
  ) {
    this.current = makers.gpu();
  }

  get generation(): number {
    return this.current.generation;
  }

  get revision(): number {
    return this.#revisions + this.current.revision;
  }

  get hasCells(): boolean {
    return this.current.hasCells;
  }

  get setup(): Setup {
    return this.current.setup;
  }

  get effort(): Effort {
    return this.current.effort;
  }

  get asTree(): Engine['asTree'] {
    return this.current.asTree;
  }

  async whenReady(signal?: AbortSignal): Promise<() => boolean> {
    this.#wasReset = await this.current.whenReady(signal);
    return () => this.#wasReset();
  }

  /** Keeps the unbounded plane on one engine from now on, or lets it move again. */
  async pin(choice: EngineChoice, signal?: AbortSignal): Promise<void> {
    this.#referee?.callOff();
    if (choice !== 'auto' && suitsHashLife(this.setup)) await this.#moveTo(choice, signal);
    this.choice = choice;
  }

  /** Takes the field to another GPU. */
  async rehome(makers: EngineMakers): Promise<void> {
    this.#referee?.callOff();
    this.#referee = this.#hiring = undefined;
    this.makers = makers;
    if (this.name === 'gpu') await this.#openOn('gpu', await snapshot(this.current));
  }

  async load(opening: Opening, options?: ProgressOptions): Promise<void> {
    const { start, edits } = opening;
    const guess = (): EngineName => (startsOnHashLife(edits, start) ? 'hashlife' : this.#restartIfDense(edits, 'gpu'));
    this.#referee?.callOff();
    await this.#onEither(start, guess, (name) =>
      name === this.name ? this.current.load(opening, options) : this.#openOn(name, opening, options),
    );
  }

  async apply(edits: readonly Edit[]): Promise<void> {
    const { window } = this.effort;
    const guess = (): EngineName =>
      window && isSparse(edits, this.setup, window) ? 'hashlife' : this.#restartIfDense(edits, this.name);
    await this.#change(guess, (engine) => engine.apply(edits));
  }

  async convert(conversion: Conversion): Promise<void> {
    const { surface } = conversion;
    this.#referee?.callOff();
    this.#referee?.restart();
    if (this.name === 'gpu' || suitsHashLife(conversion)) {
      await this.current.convert(conversion);
      // The conversion is made, so a pinned engine that cannot take the field is left for the next call to report.
      return this.pin(this.choice).catch(() => {});
    }
    // HashLife cuts out the part that is kept, since the GPU might not have room for the whole.
    const copy = await this.current.fork();
    try {
      await copy.convert({ ...conversion, surface: UNBOUNDED });
      const edits =
        surface.edges === 'unbounded' ? (await snapshot(copy)).edits : await readAsEdits(copy, extentOf(surface));
      await this.#openOn('gpu', { start: { ...copy.setup, surface }, edits });
    } finally {
      copy.unload();
    }
  }

  async advance(generations: number, options: AdvanceOptions = {}): Promise<void> {
    const { setup } = this;
    const goal = this.generation + generations;
    const task = async (name: EngineName): Promise<void> => {
      await this.#moveTo(name, options.signal);
      if (this.#required(setup)) return this.current.advance(goal - this.generation, options);
      const winner = await (this.#referee?.advance(this.current, goal, options) ??
        this.#advanceUnwatched(goal, options));
      if (!winner?.hasCells) return;
      this.#hold(otherThan(name), winner);
      if (this.name === 'gpu') this.#wasReset = await winner.whenReady(options.signal);
      options.onAdvanced?.();
    };
    // A batch at a time.
    const count = (engine: Engine): Promise<void> => {
      let hasAdvanced = false;
      const onAdvanced = (): void => {
        hasAdvanced = true;
        options.onAdvanced?.();
      };
      return engine.advance(goal - this.generation, {
        ...options,
        onAdvanced,
        isOver: () => options.isOver?.() || hasAdvanced,
      });
    };
    while (this.generation < goal) {
      if (options.onCounted) await this.#withoutRace(count, options.signal);
      else await this.#onEither(setup, () => this.name, task);
      if (options.isOver?.()) return;
    }
  }

  leap(generations: number, flown: Point): Promise<void> {
    return this.#change(
      () => this.name,
      (engine) => engine.leap(generations, flown),
    );
  }

  fingerprints(count: number, signal?: AbortSignal): Promise<Fingerprint[]> {
    return this.#withoutRace((engine) => engine.fingerprints(count, signal), signal);
  }

  measure(signal?: AbortSignal): Promise<Measurement> {
    return this.current.measure(signal);
  }

  read(area: Rect, options?: ProgressOptions): AsyncIterable<Bitmap> {
    return this.current.read(area, options);
  }

  async fork(): Promise<Engine> {
    const copy = new AutoEngine(this.makers, this.budget, this.choice);
    copy.#hold(this.name, await this.current.fork());
    return copy;
  }

  unload(): void {
    this.#referee?.callOff();
    this.current.unload();
  }

  /** The winner of a race would not have looked at each generation, so for such work a nearly empty window is given up. */
  async #withoutRace<Result>(task: (engine: Engine) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const isWasteful = !this.#required(this.setup) && (await isMostlyEmpty(this.current, signal));
    return this.#change(() => (isWasteful ? 'hashlife' : this.name), task, signal);
  }

  /** Until the field has kept an engine flat out there are no races, and so no need to load a referee. */
  async #advanceUnwatched(goal: number, options: AdvanceOptions): Promise<undefined> {
    const start = performance.now();
    const isOver = (): boolean => {
      if (performance.now() - start >= FLAT_OUT_MS) this.#hiring ??= this.#hireReferee();
      return options.isOver?.() || this.#referee !== undefined;
    };
    await this.current.advance(goal - this.generation, { ...options, isOver });
  }

  /** If its script cannot be loaded, HashLife's cannot be either. */
  async #hireReferee(): Promise<void> {
    const loaded = await import('./referee.ts').catch(() => undefined);
    this.#referee = loaded && new loaded.Referee(this.makers, this.budget);
    if (this.name === 'hashlife') this.#referee?.noteHandover();
  }

  #required(setup: Setup): EngineName | undefined {
    return !suitsHashLife(setup) ? 'gpu' : this.choice === 'auto' ? undefined : this.choice;
  }

  /** After dense edits the races begin afresh, on the engine given. Any other edits leave the field where it is. */
  #restartIfDense(edits: readonly Edit[], ifDense: EngineName): EngineName {
    if (!isDense(edits)) return this.name;
    this.#referee?.restart();
    return ifDense;
  }

  #change<Result>(
    guess: () => EngineName,
    task: (engine: Engine) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    this.#referee?.callOff();
    return this.#onEither(this.setup, guess, async (name) => {
      await this.#moveTo(name, signal);
      return task(this.current);
    });
  }

  /** Tries a task on one engine, and on the other if that has no room and there is a choice. */
  async #onEither<Result>(
    setup: Setup,
    guess: () => EngineName,
    task: (name: EngineName) => Promise<Result>,
  ): Promise<Result> {
    const required = this.#required(setup);
    const first = required ?? guess();
    try {
      return await task(first);
    } catch (error) {
      if (required || !(hasCode(error, 'too-large') || hasCode(error, 'no-hashlife'))) throw error;
      const { generation } = this;
      return task(otherThan(first)).catch((second) => {
        // The first refusal says where it stopped and why, unless the other engine got further.
        const saysNoMore = hasCode(error, 'too-large') && second instanceof LifeError && generation === this.generation;
        throw saysNoMore ? error : second;
      });
    }
  }

  async #moveTo(name: EngineName, signal?: AbortSignal): Promise<void> {
    if (name === this.name) return;
    this.#referee?.callOff();
    await this.#openOn(name, await snapshot(this.current, signal), { signal });
  }

  async #openOn(name: EngineName, opening: Opening, options?: ProgressOptions): Promise<void> {
    const engine = await this.makers[name]();
    if (name === 'gpu') this.#wasReset = await engine.whenReady(options?.signal);
    await engine.load(opening, options);
    this.#hold(name, engine);
  }

  #hold(name: EngineName, engine: Engine): void {
    this.#revisions = this.revision + 1;
    this.current.unload();
    this.current = engine;
    this.name = name;
    this.#referee?.noteHandover();
  }
}

function otherThan(name: EngineName): EngineName {
  return name === 'gpu' ? 'hashlife' : 'gpu';
}
