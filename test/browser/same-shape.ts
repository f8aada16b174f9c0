import { expanded, type PatternCells } from '../../src/life/tree.ts';

/** The runs of a pattern, counted from its bounding box. bgolly's output has no position. */
export function shapeOf(cells: PatternCells) {
  const corner = cells.bounds() ?? { x: 0, y: 0 };
  const runs: number[] = [];
  expanded(cells).forEachRun((x, y, length, state) => runs.push(x - corner.x, y - corner.y, length, state));
  return runs;
}

export function sameShape(a: PatternCells, b: PatternCells) {
  const [first, second] = [shapeOf(a), shapeOf(b)];
  return first.length === second.length && first.every((value, index) => value === second[index]);
}
