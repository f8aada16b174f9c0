import type { LifeLikeRule } from '../../life/rule.ts';
import type { Shader } from '../gl/shader.ts';
import { Slicer } from '../gl/slices.ts';
import { Counter, countingShader } from '../passes/counter.ts';
import type { Kernel } from '../passes/kernel.ts';
import type { WindowedField } from '../windowed-field.ts';
import type { AnyKernel } from './cache.ts';
import { falseIfNotCompiled, pourTrialSoup, TINY_WITH_GHOSTS, withScratchField } from './self-check.ts';

/** A counter for up to some generations. It counts within a pass if the kernel has been seen to do that correctly. */
export async function counterFor(held: WindowedField, kernel: AnyKernel, generations: number): Promise<Counter> {
  if ('pass' in kernel || kernel.shape.reach === 1 || generations === 1) {
    return new Counter(held.field, kernel, undefined, generations);
  }
  if (!kernel.counting) {
    const shader = countingShader(kernel);
    kernel.counting = { shader, isCorrect: countsCorrectly(held, kernel, shader).catch(falseIfNotCompiled) };
  }
  const { shader, isCorrect } = kernel.counting;
  return new Counter(held.field, kernel, (await isCorrect) ? shader : undefined, generations);
}

async function countsCorrectly(
  { field: { device }, rule }: WindowedField,
  kernel: Kernel,
  shader: Shader,
): Promise<boolean> {
  await device.prepare(shader);
  return withScratchField(device, kernel, TINY_WITH_GHOSTS, async (field) => {
    const { reach } = kernel.shape;
    const reference = await pourTrialSoup(field, rule as LifeLikeRule);
    const counter = new Counter(field, kernel, shader, reach);
    await new Slicer().send(device, counter.step(reach));
    const counts = await counter.read().finally(() => counter.dispose());
    return counts.every((count) => count === reference.step(1).cells.filter(Boolean).length);
  });
}
