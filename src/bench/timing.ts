import { millisecondsFor } from '../life/stopwatch.ts';

/** Something to time. `step` resolves when the GPU has finished. */
export interface Runner {
  readonly cells: number;
  /** The generations in a full pass, of which a sample is a multiple. */
  readonly stride?: number;
  step(generations: number): Promise<unknown> | unknown;
  /** Runs before each timed step, off the clock. */
  prepare?(): Promise<unknown>;
}

const SAMPLE_SECONDS = 0.15;

export async function secondsFor(task: () => unknown): Promise<number> {
  return (await millisecondsFor(task)) / 1000;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Cell updates a second for each runner, as a median after a warm-up. */
export async function race(runners: readonly Runner[], rounds = 9): Promise<number[]> {
  return (await takeTurns(runners, rounds, SAMPLE_SECONDS)).map(median);
}

/** The same over all of many short turns, for small differences and for costs that come only now and then. */
export async function marathon(runners: readonly Runner[]): Promise<number[]> {
  const turns = await takeTurns(runners, 80, SAMPLE_SECONDS / 3);
  return turns.map((rates) => rates.length / rates.reduce((sum, rate) => sum + 1 / rate, 0));
}

/** Each runner's rate in each round. They take turns, so that a busy moment slows them alike. */
async function takeTurns(runners: readonly Runner[], rounds: number, seconds: number): Promise<number[][]> {
  const sample = async (runner: Runner, generations: number): Promise<number> => {
    await runner.prepare?.();
    return secondsFor(() => runner.step(generations));
  };
  const lengths: number[] = [];
  for (const runner of runners) {
    let generations = runner.stride ?? 1;
    await sample(runner, generations);
    while ((await sample(runner, generations)) < seconds) generations *= 2;
    lengths.push(generations);
  }
  const rates = runners.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, runner] of runners.entries()) {
      rates[index].push((runner.cells * lengths[index]) / (await sample(runner, lengths[index])));
    }
  }
  return rates;
}
