import { bytesIn, type Edit, type Setup } from '../engine/change.ts';
import type { Engine } from '../engine/engine.ts';
import { areaFilledBy } from '../engine/placement.ts';
import { type Rect, union } from '../life/rect.ts';
import { Tree } from '../life/tree.ts';

// A first guess at the better engine for some edits on the unbounded plane. Races correct it.

/** A window of up to this many cells costs the GPU little, however empty it is. */
const SMALL_WINDOW = 2 ** 24;
/** A larger one is wasted on cells that fill less than this share of it. */
const LEAST_FILL = 1 / 16;
const MANY_CELLS = 2 ** 18;
const CELLS_PER_LIVE_CELL = 1000;

/** Under a rule table the GPU takes the cells one by one and skips none, so it starts only what is dense. */
export function startsOnHashLife(edits: readonly Edit[], setup: Setup): boolean {
  return isSparse(edits, setup) || ('tree' in setup.rule && !isDense(edits));
}

/** Whether the edits, and some cells that are there, would leave a large window nearly empty. */
export function isSparse(edits: readonly Edit[], setup: Setup, held?: Rect): boolean {
  const filled = areaFilledBy(edits, setup);
  const window = filled ? cellsIn(union(held, filled)) : 0;
  return window > SMALL_WINDOW && cellsCoveredBy(edits) + (held ? cellsIn(held) : 0) < window * LEAST_FILL;
}

/** Whether the GPU holds a large window for so few cells that HashLife would be faster even a generation at a time. */
export async function isMostlyEmpty(engine: Engine, signal?: AbortSignal): Promise<boolean> {
  const { cells } = engine.effort;
  return cells > SMALL_WINDOW / 16 && cells > (await engine.measure(signal)).population * CELLS_PER_LIVE_CELL;
}

/** Whether they bring many cells that are not known to be regular. */
export function isDense(edits: readonly Edit[]): boolean {
  return cellsCoveredBy(edits.filter((edit) => edit.kind !== 'stamp' || !(edit.cells instanceof Tree))) >= MANY_CELLS;
}

function cellsCoveredBy(edits: readonly Edit[]): number {
  const poured = (edit: Edit): number => (edit.kind === 'soup' && edit.soup.density > 0 ? cellsIn(edit.area) : 0);
  return edits.reduce((sum, edit) => sum + poured(edit), bytesIn(edits) * 8);
}

function cellsIn({ width, height }: Rect): number {
  return width * height;
}
