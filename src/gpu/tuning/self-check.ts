import { sameCells } from '../../engine/reading.ts';
import { bitCount } from '../../life/bits.ts';
import { hasCode } from '../../life/error.ts';
import type { Size } from '../../life/rect.ts';
import type { LifeLikeRule } from '../../life/rule.ts';
import { millisecondsFor } from '../../life/stopwatch.ts';
import { ReferenceLife } from '../../reference/life.ts';
import { soupCell } from '../../reference/soup.ts';
import { Field } from '../field.ts';
import type { Device } from '../gl/device.ts';
import { Slicer } from '../gl/slices.ts';
import { edgingOf, type Layout, layOut, TILE } from '../layout.ts';
import type { Kernel } from '../passes/kernel.ts';
import { readField } from '../passes/read.ts';
import { refreshGhosts, seamShaders } from '../passes/seam.ts';
import { pourSoup } from '../passes/soup.ts';
import { step } from '../passes/step.ts';
import { SLEEP_SHADERS } from '../sleep/patches.ts';
import type { CompileTimes } from './compile-cost.ts';

const SOUP = { density: 0.375, seed: 1 };
const CORNER = { x: 0, y: 0 };
/** One axis is closed by ghosts and the other by REPEAT. */
export const TINY_WITH_GHOSTS = { width: 48, height: 37 };
const TILES = { tiny: 2, roomy: 16 };

/** A driver may wrap a power of two in another way, and compile again for it, so the check follows the real field. */
function sizeLike({ tiles }: Layout, least: number): Size {
  const side = (length: number): number => (bitCount(length) === 1 ? least * 2 : least * 1.5);
  return { width: side(tiles.width) * TILE.width, height: side(tiles.height) * TILE.height };
}

/** Lends a field on which to try a kernel. */
export async function withScratchField<Result>(
  device: Device,
  kernel: Kernel,
  size: Size,
  use: (field: Field) => Promise<Result>,
): Promise<Result> {
  const surface = { edges: kernel.walled ? 'plane' : 'torus', ...size } as const;
  const field = await Field.create(device, layOut(surface, kernel.rule.planes));
  try {
    return await use(field);
  } finally {
    field.dispose();
  }
}

/** Fills a field, and gives the reference with the same cells. */
export async function pourTrialSoup(field: Field, rule: LifeLikeRule): Promise<ReferenceLife> {
  await pourSoup(field, SOUP, field.cells, CORNER);
  return new ReferenceLife(field.layout.surface, rule).fill((x, y) => soupCell(SOUP, x, y));
}

export function falseIfNotCompiled(error: unknown): false {
  if (hasCode(error, 'gpu-failure')) return false;
  throw error;
}

/** Drivers have bugs, so no kernel is used before it has matched the reference on this device. */
export async function compileAndCheck(
  device: Device,
  kernel: Kernel,
  rule: LifeLikeRule,
  like: Layout,
): Promise<{ isCorrect: boolean; times: CompileTimes }> {
  const { epoch } = device;
  const hasGhosts = edgingOf(like) === 'ghosts';
  const linkMs = await millisecondsFor(() => device.prepare(kernel.shader));
  if (hasGhosts) await Promise.all(seamShaders(kernel).map((shader) => device.prepare(shader)));

  return withScratchField(device, kernel, hasGhosts ? TINY_WITH_GHOSTS : sizeLike(like, TILES.tiny), async (field) => {
    const slicer = new Slicer();
    const reference = await pourTrialSoup(field, rule);
    const matches = async (generations: number): Promise<boolean> =>
      sameCells(await readField(field), reference.step(generations).cells);
    // The other passes are drawn first, so that their compiling is not taken for the kernel's.
    await slicer.run(device, refreshGhosts(field, kernel));

    // A short pass first, since some rules kill a soup before a full one ends.
    const drawMs = await millisecondsFor(() => slicer.run(device, step(field, kernel, 1)));
    let isCorrect = await matches(1);
    await slicer.send(device, step(field, kernel, kernel.shape.reach));
    isCorrect &&= await matches(kernel.shape.reach);
    device.checkHolds(epoch);
    return { isCorrect, times: { linkMs, firstDrawMs: drawMs - device.lateness.milliseconds } };
  });
}

/** Whether skipping sleeping patches, which draws in another way, gives what the kernel gives without. */
export async function sleepsCorrectly(device: Device, kernel: Kernel, like: Layout): Promise<boolean> {
  let hasSkipped = false;
  const run = (sleeps: boolean): Promise<Uint8Array> =>
    withScratchField(device, kernel, sizeLike(like, TILES.roomy), async (field) => {
      field.sleep.enabled = sleeps;
      await pourSoup(field, SOUP, { x: 200, y: 300, width: 16, height: 16 }, CORNER);
      for (const generations of [32, 64]) {
        await new Slicer().run(device, step(field, kernel, generations));
        await field.sleep.awakeShare();
      }
      hasSkipped ||= field.sleep.skippingPasses > 0;
      return readField(field);
    });
  await Promise.all(SLEEP_SHADERS.map((shader) => device.prepare(shader)));
  return device.maxPointSize >= 4 && sameCells(await run(true), await run(false)) && hasSkipped;
}
