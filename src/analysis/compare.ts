import { readBands } from '../gpu/passes/read.ts';
import { bitCount } from '../life/bits.ts';
import { intersect, type Point, type Rect, translate } from '../life/rect.ts';
import type { World } from '../gpu/windowed-field.ts';

/** Whether one world is another moved by `shift`, cell for cell. Along a finite axis the shift wraps round. */
export async function isShiftOf(later: World, earlier: World, shift: Point, signal?: AbortSignal): Promise<boolean> {
  const [before, after] = [await earlier.measure(signal), await later.measure(signal)];
  if (before.population !== after.population) return false;
  if (!before.bounds || !after.bounds) return true;

  const laps = (by: number, length: number): number[] =>
    length === Infinity ? [by] : [-1, 0, 1].map((lap) => (by % length) + lap * length);
  let matched = 0;
  for (const x of laps(shift.x, earlier.surface.width)) {
    for (const y of laps(shift.y, earlier.surface.height)) {
      const area = intersect(translate(before.bounds, { x, y }), after.bounds);
      const cells = area ? await matchingCells(later, area, earlier, translate(area, { x: -x, y: -y }), signal) : 0;
      if (cells === undefined) return false;
      matched += cells;
    }
  }
  // The areas agree, and no cell of either world lies outside them.
  return matched === before.population;
}

/** How many cells are not dead in two areas, if those are the same. */
async function matchingCells(
  a: World,
  areaA: Rect,
  b: World,
  areaB: Rect,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const others = readBands(b.field, b.toField(areaB), { signal });
  let count = 0;
  try {
    for await (const { words, wordsPerRow, height } of readBands(a.field, a.toField(areaA), { signal })) {
      const other = (await others.next()).value.words;
      if (words.some((word, index) => word !== other[index])) return undefined;
      const planeLength = wordsPerRow * height;
      for (let index = 0; index < planeLength; index++) {
        let occupied = 0;
        for (let at = index; at < words.length; at += planeLength) occupied |= words[at];
        count += bitCount(occupied);
      }
    }
    return count;
  } finally {
    await others.return(undefined);
  }
}
