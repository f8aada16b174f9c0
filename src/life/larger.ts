import { LifeError } from './error.ts';
import type { Interval, LargerRule } from './rule.ts';
import { isPlainTorus, type Surface, wholeOf } from './surface.ts';

/** Whether a cell so far off counts. The circle takes in what lies nearer than half a cell beyond the range. */
export function isNeighbour({ range, shape }: Pick<LargerRule, 'range' | 'shape'>, dx: number, dy: number): boolean {
  const [x, y] = [Math.abs(dx), Math.abs(dy)];
  return shape === 'M'
    ? Math.max(x, y) <= range
    : shape === 'N'
      ? x + y <= range
      : x * x + y * y <= range * range + range;
}

export function isWithin(intervals: readonly Interval[], count: number): boolean {
  return intervals.some(([least, most]) => count >= least && count <= most);
}

export function checkSurface(rule: LargerRule, surface: Surface): void {
  const refusal = (needs: string): LifeError =>
    new LifeError('unsupported-rule', `${rule.name} runs only on ${needs}.`);
  if (isWithin(rule.birth, 0) && !wholeOf(surface)) throw refusal('a bounded field, since it has B0');
  if (!isPlainTorus(surface) && surface.edges !== 'plane' && surface.edges !== 'unbounded') {
    throw refusal('a plain torus, a plane or an unbounded field');
  }
}
