import { budgetOf } from '../engine/budget.ts';
import { runOf } from '../engine/saved-run.ts';
import { LIFE } from '../formats/rules/rule-string.ts';
import { checkFits, type Limits, largestSide, layOut, TILE } from '../gpu/layout.ts';
import type { Kernel } from '../gpu/passes/kernel.ts';
import { singleStepSpeed } from '../gpu/tuning/speed.ts';
import { CLASSIC_SURFACE } from '../life/classic.ts';
import { planesFor, type Rule } from '../life/rule.ts';
import { type Surface, wholeOf } from '../life/surface.ts';
import { engineOf } from './engines.ts';
import type { Gpu } from './gpu.ts';

/** Refuses a bounded field that would take more than some bytes. */
export function checkRoom(gpu: Gpu, surface: Surface, rule: Rule, bytes: number): void {
  if (wholeOf(surface)) checkFits(layOut(surface, planesFor(rule.states)), limitsOf(gpu, bytes));
}

/** The side of the largest square torus of two states within some bytes. */
export function largestTorus(gpu: Gpu, bytes: number): number {
  return largestSide(layOut({ edges: 'torus', width: 32, height: 32 }, 1), limitsOf(gpu, bytes));
}

/** The longest side that a torus may have, however short the other. */
export function longestSide({ maxPixels }: Gpu): number {
  return maxPixels * TILE.width;
}

/** The cells that Life's kernel updates in a millisecond, at one generation a frame. */
export async function cellsPerMs(gpu: Gpu): Promise<number> {
  const run = await gpu.open(
    runOf({ start: { rule: LIFE, surface: CLASSIC_SURFACE, generation: 0 }, edits: [] }),
    budgetOf(),
  );
  const { field, kernels } = engineOf(run).held;
  return singleStepSpeed(field.device, kernels.kernel as Kernel).finally(() => run.dispose());
}

function limitsOf({ maxPixels }: Gpu, memoryBudget: number): Limits {
  return { maxTextureSize: maxPixels, memoryBudget };
}
