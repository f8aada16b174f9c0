import { parseRule } from '../formats/rules/rule-string.ts';
import type { Device } from '../gpu/gl/device.ts';
import { budgetOf } from '../engine/budget.ts';
import { Simulation } from '../run/run.ts';
import type { Runner } from './timing.ts';

/** Where a measurement runs, and what stops it. */
export interface Bench {
  readonly device: Device;
  readonly signal?: AbortSignal;
}

export const SOUP = { density: 0.5, seed: 1 };
/** A multiple of every kernel's reach. */
const WHOLE_PASSES = 24;

/** A field of the benchmark's soup, with its kernel already chosen. */
export interface SoupField extends Runner {
  readonly simulation: Simulation;
  refill(): Promise<void>;
}

/** Lends soup fields, given as rules with edge suffixes. Skipping is off until a caller turns it on. */
export async function withSoups<Result>(
  { device, signal }: Bench,
  rules: readonly string[],
  use: (fields: SoupField[]) => Promise<Result>,
): Promise<Result> {
  const fields: SoupField[] = [];
  try {
    for (const text of rules) {
      const { rule, surface } = parseRule(text);
      if (!surface) throw new Error(`${text} has no size.`);
      const simulation = await Simulation.open(device, budgetOf(), {
        start: { rule, surface, generation: 0 },
        edits: [],
      });
      const area = simulation.world.window;
      const refill = (): Promise<void> => simulation.change({ edits: [{ kind: 'soup', soup: SOUP, area }] });
      const step = (generations: number): Promise<void> => simulation.step(generations, { signal });
      fields.push({ simulation, refill, step, cells: area.width * area.height, stride: WHOLE_PASSES });
      simulation.world.maySleep = false;
      await simulation.world.kernels.tune();
      await refill();
    }
    return await use(fields);
  } finally {
    for (const { simulation } of fields) simulation.dispose();
  }
}

export function lifeTorus(side: number): string {
  return `B3/S23:T${side},${side}`;
}
