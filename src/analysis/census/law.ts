import { checkHasCensus } from '../../life/census.ts';
import { range } from '../../life/range.ts';
import { type LifeLikeRule, NEIGHBOURHOODS, type Rule, strobes, type TreeRule, WALL } from '../../life/rule.ts';
import { nextState } from '../../life/rule-tree.ts';

/** Where a turn or a reflection takes a cell: x becomes ax + by, and y becomes cx + dy. */
export type Symmetry = readonly [a: number, b: number, c: number, d: number];

/** A rule, in the form in which single objects are tried out. */
export interface Law {
  /** The next state of the cell at some index of a grid whose rows are `stride` apart. */
  next(grid: Uint8Array, at: number, stride: number, generation: number): number;
  /** What counts of a state. A mark of History or Super does not. */
  kept(state: number): number;
  /** Every period is a multiple of this. */
  readonly beat: number;
  /** The cells that a cell's next state depends on, itself among them. */
  readonly neighbours: readonly (readonly [dx: number, dy: number])[];
  /** Those under which an object stays the same object. */
  readonly symmetries: readonly Symmetry[];
}

const AROUND = range(0, 9).map((cell) => [(cell % 3) - 1, Math.floor(cell / 3) - 1] as const);
const SYMMETRIES = [1, -1].flatMap((across) =>
  [1, -1].flatMap((down): Symmetry[] => [
    [across, 0, 0, down],
    [0, across, down, 0],
  ]),
);

export function lawOf(rule: Rule): Law {
  checkHasCensus(rule);
  const kept = (state: number): number => (rule.hasMarks && state !== WALL ? state & 1 : state);
  const next = 'table' in rule ? byTable(rule) : byTree(rule as TreeRule, kept);
  const neighbours = AROUND.filter(([dx, dy]) =>
    rule.neighbourhood === 'V' ? dx * dy === 0 : rule.neighbourhood !== 'H' || dx * dy >= 0,
  );
  // Two states show all that there is to a table. Not so to a tree, which may turn its other states too.
  const symmetries = 'table' in rule || rule.hasMarks ? SYMMETRIES.filter(isKeptBy(next)) : [SYMMETRIES[0]];
  return { next, kept, neighbours, symmetries, beat: strobes(rule) ? 2 : 1 };
}

function byTable({ table, states }: LifeLikeRule): Law['next'] {
  const all = NEIGHBOURHOODS - 1;
  // Under B0 a cell is held as its difference from the background.
  const background = (generation: number): number => table[0] && (table[all] || generation % 2);
  const tables = [0, 1].map((parity) =>
    table.map((_, cells) => table[cells ^ (background(parity) * all)] ^ background(parity + 1)),
  );
  const three = (grid: Uint8Array, at: number): number =>
    (grid[at - 1] === 1 ? 4 : 0) | (grid[at] === 1 ? 2 : 0) | (grid[at + 1] === 1 ? 1 : 0);
  return (grid, at, stride, generation) => {
    const state = grid[at];
    const cells = (three(grid, at - stride) << 6) | (three(grid, at) << 3) | three(grid, at + stride);
    const lives = tables[generation & 1][cells];
    return state === 0 ? lives : state === 1 && lives ? 1 : (state + 1) % states;
  };
}

function byTree(rule: TreeRule, kept: Law['kept']): Law['next'] {
  return (grid, at, stride) => kept(nextState(rule, (dx, dy) => grid[at + dy * stride + dx]));
}

function isKeptBy(next: Law['next']): (symmetry: Symmetry) => boolean {
  const grid = new Uint8Array(9);
  const outcome = (cells: number, [a, b, c, d]: Symmetry): number => {
    AROUND.forEach(([x, y], bit) => {
      grid[4 + (c * x + d * y) * 3 + a * x + b * y] = (cells >> bit) & 1;
    });
    return next(grid, 4, 3, 0);
  };
  return (symmetry) =>
    range(0, NEIGHBOURHOODS).every((cells) => outcome(cells, symmetry) === outcome(cells, SYMMETRIES[0]));
}
