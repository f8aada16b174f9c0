import { range } from '../../life/range.ts';
import type { Law } from './law.ts';
import { moves, type Orbit } from './orbit.ts';
import { type CellList, cellsOf, forEachCell, type Shape, shapeOf } from './shape.ts';

const STRIP_HEIGHT = 5;
/** The most empty columns that one `y` skips. */
const LONGEST_GAP = 39;

/**
 * The name that Catagolue gives an object which repeats: the shortest spelling of any phase in any orientation, and of
 * those the first in the alphabet. `generation` is that of its first phase.
 */
export function apgcodeOf(law: Law, orbit: Orbit, generation: number): string {
  const phases = orbit.phases
    .filter((_, phase) => (generation + phase) % law.beat === 0)
    .map((phase) => cellsOf(phase));
  const spellings = phases.flatMap((cells) =>
    law.symmetries.map(([a, b, c, d]) => {
      const turned: CellList = [];
      forEachCell(cells, (x, y, state) => turned.push(a * x + b * y, c * x + d * y, state));
      return spell(shapeOf(turned));
    }),
  );
  const best = spellings.reduce((a, b) => (b.length < a.length || (b.length === a.length && b < a) ? b : a));
  const period = orbit.phases.length;
  return `${moves(orbit) ? `xq${period}` : period > 1 ? `xp${period}` : `xs${phases[0].length / 3}`}_${best}`;
}

/** Each further bit of the state adds a part. */
function spell(shape: Shape): string {
  const planes = 32 - Math.clz32(shape.states.reduce((bits, state) => bits | state));
  return range(0, planes)
    .map((plane) => spellPlane(shape, plane))
    .join('_');
}

function spellPlane({ width, height, states }: Shape, plane: number): string {
  const strips = range(0, Math.ceil(height / STRIP_HEIGHT)).map((strip) => {
    let digits = '';
    for (let x = 0; x < width; x++) {
      let column = 0;
      for (let row = 0; row < STRIP_HEIGHT; row++) {
        column |= (((states[(strip * STRIP_HEIGHT + row) * width + x] ?? 0) >> plane) & 1) << row;
      }
      digits += column.toString(32);
    }
    return digits.replace(/0+$/, '').replace(/0+/g, ({ length }) => spellGap(length));
  });
  return strips.join('z').replace(/z+$/, '') || '0';
}

function spellGap(columns: number): string {
  if (columns > LONGEST_GAP) return spellGap(LONGEST_GAP) + spellGap(columns - LONGEST_GAP);
  return columns < 4 ? '0wx'[columns - 1] : `y${(columns - 4).toString(36)}`;
}
