import type { Device } from '../gpu/gl/device.ts';
import { readBands } from '../gpu/passes/read.ts';
import { pourSoup } from '../gpu/passes/soup.ts';
import { stamp } from '../gpu/passes/stamp.ts';
import { bitmapsOf } from '../life/bitmap.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { intersect, type Rect, translate, union } from '../life/rect.ts';
import { EMPTY } from '../life/soup.ts';
import type { Budget } from '../engine/budget.ts';
import type { Edit, Opening } from '../engine/change.ts';
import { placements } from '../engine/placement.ts';
import { World } from '../gpu/windowed-field.ts';

/** The rectangles that an edit may change. It refuses an edit that does not fit, before anything is touched. */
function areasOf(edit: Edit, world: World): Rect[] {
  if (edit.kind === 'clear') return [world.window];
  if (edit.kind !== 'stamp') return [edit.kind === 'soup' ? edit.area : edit.bitmap];
  const bounds = edit.cells.bounds();
  if (!bounds) return [];
  const { states, name } = world.rule;
  if (edit.cells.highestState() >= states) {
    throw new LifeError('does-not-fit', `This pattern has more states than the ${states} of ${name}.`);
  }
  return placements(bounds, edit.position, world.surface).map((position) => translate(bounds, position));
}

export async function applyEdits(world: World, edits: readonly Edit[], options: ProgressOptions = {}): Promise<void> {
  // Clearing needs no room: beyond the window everything is dead already.
  const adding = edits.filter((edit) => edit.kind !== 'clear' && !(edit.kind === 'soup' && edit.soup.density === 0));
  await world.makeRoom(adding.flatMap((edit) => areasOf(edit, world)).reduce<Rect | undefined>(union, undefined));

  const { field, window, surface } = world;
  for (const edit of edits) {
    if (edit.kind === 'clear') await pourSoup(field, EMPTY, field.cells, window);
    else if (edit.kind === 'soup') await pourSoup(field, edit.soup, world.toField(edit.area), window);
    else if (edit.kind === 'bitmap') await stamp(field, edit.bitmap, world.toField({ x: 0, y: 0 }));
    else {
      const bounds = edit.cells.bounds();
      if (!bounds) continue;
      let count = 0;
      for (const bitmap of bitmapsOf(edit.cells)) {
        options.signal?.throwIfAborted();
        for (const position of placements(bounds, edit.position, surface)) {
          await stamp(field, bitmap, world.toField(position), edit.erase);
        }
        // Waiting now and then keeps the page alive and the GPU's queue short.
        if (++count % 4 === 0) await field.device.finished();
        options.onProgress?.(Math.min(1, (bitmap.y + bitmap.height) / (bounds.y + bounds.height)));
      }
    }
  }
}

export async function openWorld(
  device: Device,
  budget: Budget,
  opening: Opening,
  options?: ProgressOptions,
): Promise<World> {
  const world = await World.create(device, budget, opening.start);
  try {
    await applyEdits(world, opening.edits, options);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/** Edits that set the cells now in an area, copied off the GPU. */
export async function copyOut(world: World, area: Rect, signal?: AbortSignal): Promise<Edit[]> {
  const inside = intersect(area, world.window);
  const edits: Edit[] = [];
  if (!inside) return edits;
  for await (const band of readBands(world.field, world.toField(inside), { signal })) {
    if (band.words.some((word) => word !== 0))
      edits.push({ kind: 'bitmap', bitmap: { ...band, ...translate(band, inside) } });
  }
  return edits;
}

/** Beyond this many cells, keeping what an edit overwrote costs more than replaying up to it. */
const MAX_INVERSE_CELLS = 2 ** 22;

/** The edits that would take these back, if these are small. */
export async function inverseOf(world: World, edits: readonly Edit[]): Promise<Edit[] | undefined> {
  const areas = edits.flatMap((edit) => areasOf(edit, world));
  if (areas.reduce((cells, { width, height }) => cells + width * height, 0) > MAX_INVERSE_CELLS) return undefined;
  const inverse: Edit[] = [];
  for (const area of areas) inverse.push({ kind: 'soup', soup: EMPTY, area }, ...(await copyOut(world, area)));
  return inverse;
}
