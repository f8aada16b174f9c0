import type { AdvanceOptions, Engine } from '../engine/engine.ts';
import { snapshot } from '../engine/reading.ts';
import { clamp } from '../life/clamp.ts';
import { Race } from './race.ts';

/** An engine that ends a call sooner than this is keeping up, and is left alone. */
const FLAT_OUT_MS = 40;
/** How long an engine is flat out before the first race, unless the way is known to be long. */
const FIRST_REST_MS = 150;
const LONG_WAY = 10_000;
/** A race takes a quarter as long as the field has been flat out, within these limits, and the rest after it twice that. */
const RACE_MS = { least: 400, most: 8000 };
const LEAST_REST_AFTER_HANDOVER_MS = 1000;
/** A rest is also ten times as long as a copy of the field should take. */
const BYTES_PER_MS_OF_REST = 20_000;

/** Gives a way to make the other engine, unless that could not hold the field. */
export type Challenge = () => Promise<(() => Promise<Engine>) | undefined>;

/**
 * Finds out which engine is the cheaper, by racing them now and then. After a handover it waits as long as the field
 * has run so far, so handovers get ever rarer.
 */
export class Referee {
  #race: Race | undefined;
  /** How long the field has kept an engine flat out, and at how much of that the next race is due. */
  #flatOutMs = 0;
  #dueMs: number | undefined;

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
    this.#race = undefined;
    this.#dueMs = this.#flatOutMs + Math.max(this.#flatOutMs, LEAST_REST_AFTER_HANDOVER_MS);
  }

  /** Advances an engine toward a generation, maybe not all the way. It gives the engine that has overtaken it, if one has. */
  async advance(
    engine: Engine,
    goal: number,
    options: AdvanceOptions,
    challenge: Challenge,
  ): Promise<Engine | undefined> {
    if (this.#race?.isLost) this.#rest();
    const firstRestMs = goal - engine.generation >= LONG_WAY ? 0 : FIRST_REST_MS;
    const dueMs = (this.#dueMs ?? firstRestMs) + engine.effort.bytes / BYTES_PER_MS_OF_REST;
    if (!this.#race && this.#flatOutMs >= dueMs) {
      const make = await challenge();
      if (make) this.#race = new Race(make, await snapshot(engine, options.signal), this.#raceMs);
      else return void this.#rest();
    }

    const race = this.#race;
    const start = performance.now();
    const hasNews = (): boolean =>
      race ? race.isLost || race.isWonAgainst(engine.generation) : this.#flatOutMs + performance.now() - start >= dueMs;
    race?.runTo(goal);
    try {
      await engine.advance(goal - engine.generation, { ...options, isOver: () => options.isOver?.() || hasNews() });
    } catch (error) {
      this.callOff();
      throw error;
    }
    const tookMs = performance.now() - start;
    if (tookMs >= FLAT_OUT_MS || engine.generation < goal) this.#flatOutMs += tookMs;
    if (!race?.isWonAgainst(engine.generation)) return undefined;
    const winner = await race.finish();
    if (winner?.hasCells) return winner;
    this.callOff();
    return undefined;
  }

  get #raceMs(): number {
    return clamp(this.#flatOutMs / 4, RACE_MS.least, RACE_MS.most);
  }

  #rest(): void {
    this.#race = undefined;
    this.#dueMs = this.#flatOutMs + 2 * this.#raceMs;
  }
}
