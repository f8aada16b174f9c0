import { Cells } from '../life/cells.ts';
import type { Size } from '../life/rect.ts';
import { type PatternCells, Tree } from '../life/tree.ts';
import { badArgument, wholeNumber } from './arguments.ts';

/** How cells are held is not part of the API. The element has its own copy of this code, and knows the same symbol. */
const PACKED = Symbol.for('bitglider.cells');

export function withPackedCells<Pattern extends object>(pattern: Pattern, cells: PatternCells): Pattern {
  return Object.defineProperty(pattern, PACKED, { value: cells });
}

export function packedCellsOf(pattern: { cells(): [x: number, y: number, state: number][] }): PatternCells {
  const packed: unknown = Object(pattern)[PACKED];
  if (!packed) throw badArgument('The pattern', 'a result of parsePattern', pattern);
  if (packed instanceof Cells || packed instanceof Tree) return packed;
  const cells = new Cells();
  for (const [x, y, state] of pattern.cells()) cells.setRun(x, y, 1, state);
  return cells;
}

/** Cells from a state each, top row first. */
export function packStates(states: ArrayLike<number>, { width, height }: Size, stateCount: number): Cells {
  if (Object(states) !== states || states.length !== width * height) {
    throw badArgument(
      'The states',
      `an array of ${width * height}`,
      Object(states) === states ? states.length : states,
    );
  }
  const cells = new Cells();
  for (let at = 0; at < states.length; at++) {
    if (states[at] === 0) continue;
    cells.setRun(at % width, Math.floor(at / width), 1, wholeNumber('A state', states[at], 0, stateCount - 1));
  }
  return cells;
}
