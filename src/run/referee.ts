import type { Budget } from '../engine/budget.ts';
import { type AdvanceOptions, type Engine, LONGEST_TURN } from '../engine/engine.ts';
import { snapshot } from '../engine/reading.ts';
import { clamp } from '../life/clamp.ts';
import { planesFor } from '../life/rule.ts';
import { Race } from './race.ts';
import { type EngineMakers, FLAT_OUT_MS } from './rivals.ts';

/** How long an engine is flat out before the first race, unless the way is known to be this long. */
const FIRST_REST_MS = 150;
const LONG_WAY = 10_000;
/** A race takes a quarter as long as the field has been flat out, within these limits. */
const RACE_MS = { least: 2000, most: 8000 };
const LEAST_REST_MS = 1500;
/** A rest is also ten times as long as a copy of the field should take. */
const BYTES_PER_MS_OF_REST = 20_000;
/** In a jump that would take it longer than this, the engine in charge waits during a race, and leaves the processor to that. */
const FAR_MS = 30_000;
const WAIT_MS = 10;

/**
 * Finds out which engine is the cheaper, by racing them now and then. After a race it rests half as long as the field
 * has been flat out, and after a handover as long, so both get ever rarer.
 */
export class Referee {
  #race: Race | undefined;
  /** How long the field has kept an engine flat out, and at how much of that the next race is due. */
  #flatOutMs = 0;
  #dueMs: number | undefined;
  #generationsPerMs = Infinity;
  /** What the engine in charge would have stepped in this race, had it not waited. */
  #forgone = 0;

  constructor(
    readonly makers: EngineMakers,
    readonly budget: Budget,
  ) {}

  /** Comes before anything but stepping happens to the cells. */
  callOff(): void {
    this.#race?.callOff();
  }

  /** What was learnt of the field no longer holds. */
  restart(): void {
    this.#flatOutMs = 0;
    this.#dueMs = undefined;
  }

  noteHandover(): void {
    this.#rest(1);
  }

  /** Advances an engine toward a generation, maybe not all the way. It gives the engine that has overtaken it, if one has. */
  async advance(engine: Engine, goal: number, options: AdvanceOptions): Promise<Engine | undefined> {
    if (this.#race?.isOver) this.#rest(1 / 2);
    const from = engine.generation;
    const dueMs =
      (this.#dueMs ?? (goal - from >= LONG_WAY ? 1 : FIRST_REST_MS)) + engine.effort.bytes / BYTES_PER_MS_OF_REST;
    if (!this.#race && this.#flatOutMs >= dueMs) {
      const make = await this.#challengerOf(engine, options.signal);
      if (!make) return void this.#rest(1 / 2);
      const raceMs = clamp(this.#flatOutMs / 4, RACE_MS.least, RACE_MS.most);
      this.#race = new Race(make, await snapshot(engine, options.signal), raceMs);
    }

    const race = this.#race;
    const start = performance.now();
    const isWon = (): boolean | undefined =>
      race?.isWonAgainst(Math.min(engine.generation + this.#forgone, Math.max(engine.generation, goal - 1)));
    const waits = (): boolean | undefined =>
      race?.isUnderWay && goal - from > Math.max(LONGEST_TURN, FAR_MS * this.#generationsPerMs);
    const hasNews = (): unknown =>
      race ? isWon() || race.isOver || waits() : this.#flatOutMs + performance.now() - start >= dueMs;
    race?.runTo(goal);
    try {
      if (waits()) await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
      else await engine.advance(goal - from, { ...options, isOver: () => Boolean(options.isOver?.() || hasNews()) });
      if (engine.generation < goal) options.signal?.throwIfAborted();
    } catch (error) {
      this.callOff();
      throw error;
    }
    const tookMs = performance.now() - start;
    if (engine.generation > from) this.#generationsPerMs = (engine.generation - from) / Math.max(tookMs, 1);
    else if (waits()) this.#forgone += tookMs * this.#generationsPerMs;
    if (tookMs >= FLAT_OUT_MS || engine.generation < goal) this.#flatOutMs += tookMs;
    return isWon() ? race?.finish() : undefined;
  }

  /** A way to make the other engine, unless that could not hold the field. */
  async #challengerOf(engine: Engine, signal?: AbortSignal): Promise<(() => Promise<Engine>) | undefined> {
    const { makers, budget } = this;
    if (!engine.asTree) return engine.effort.bytes <= budget.hashLife ? makers.hashlife : undefined;
    // The GPU needs two bits for each bit of a cell, and room for its window to grow to twice the side.
    const { width = 0, height = 0 } = (await engine.measure(signal)).bounds ?? {};
    return width * height * planesFor(engine.setup.rule.states) <= budget.growth ? async () => makers.gpu() : undefined;
  }

  #rest(share: number): void {
    this.#race = undefined;
    this.#forgone = 0;
    this.#dueMs = this.#flatOutMs + Math.max(this.#flatOutMs * share, LEAST_REST_MS);
  }
}
