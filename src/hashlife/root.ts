import { lowestBit } from '../life/bits.ts';
import { LEAF_LEVEL } from '../life/quadtree.ts';
import { isInReach } from '../life/reach.ts';
import { between, type Point, type Rect } from '../life/rect.ts';
import type { NodeStore } from './store.ts';

/** Every cell of the plane, as one square round `CENTRE`. */
export interface Root {
  readonly node: number;
  readonly level: number;
}

/** Where a macrocell file has it, so that one is read and written without moving a cell. */
export const CENTRE: Point = { x: 0, y: 1 };
export const EMPTY_ROOT: Root = { node: 0, level: LEAF_LEVEL + 2 };
/** Every cell of a root of this level is in reach, and some cell of a root two levels higher is not. */
const SAFE_LEVEL = 52;

export function quartersOf(store: NodeStore, node: number): [number, number, number, number] {
  return [store.quarter(node, 0), store.quarter(node, 1), store.quarter(node, 2), store.quarter(node, 3)];
}

/** The same cells in the middle of a square of twice the side. */
export function grown(store: NodeStore, { node, level }: Root): Root {
  const [nw, ne, sw, se] = quartersOf(store, node);
  const around = [
    store.join(0, 0, 0, nw),
    store.join(0, 0, ne, 0),
    store.join(0, sw, 0, 0),
    store.join(se, 0, 0, 0),
  ] as const;
  return { node: store.join(...around), level: level + 1 };
}

export function grownTo(store: NodeStore, root: Root, level: number): Root {
  return root.level < level ? grownTo(store, grown(store, root), level) : root;
}

/** Whether all its cells lie in its middle square of half the side. */
export function isInMiddle(store: NodeStore, { node }: Root): boolean {
  return quartersOf(store, node).every((quarter, index) =>
    quartersOf(store, quarter).every((part, inner) => part === 0 || inner === 3 - index),
  );
}

export function shrunk(store: NodeStore, root: Root): Root {
  if (root.level <= EMPTY_ROOT.level || !isInMiddle(store, root)) return root;
  return shrunk(store, { node: store.between(...quartersOf(store, root.node)), level: root.level - 1 });
}

/** For a root that has been shrunk. */
export function staysInReach(store: NodeStore, root: Root): boolean {
  return root.level <= SAFE_LEVEL || (root.level <= SAFE_LEVEL + 2 && isInReach(boundsOf(store, root) as Rect));
}

export function boundsOf(store: NodeStore, root: Root): Rect | undefined {
  if (root.node === 0) return undefined;
  const [left, right] = [0, 1].map((end) => edgeOf(store, root, 1, end) + CENTRE.x);
  const [top, bottom] = [0, 1].map((end) => edgeOf(store, root, 2, end) + CENTRE.y);
  return between(left, top, right, bottom);
}

/** Where the cells begin (0) or end (1), from the root's centre. `axis` is the bit that a quarter has for east or south. */
function edgeOf(store: NodeStore, root: Root, axis: 1 | 2, end: number): number {
  let outermost = new Set([root.node]);
  let start = -(2 ** (root.level - 1));
  for (let level = root.level - 1; level >= LEAF_LEVEL; level--) {
    const halves = [new Set<number>(), new Set<number>()];
    for (const node of outermost) {
      for (let quarter = 0; quarter < 4; quarter++) halves[quarter & axis ? 1 : 0].add(store.quarter(node, quarter));
    }
    for (const half of halves) half.delete(0);
    const chosen = halves[end].size > 0 ? end : 1 - end;
    outermost = halves[chosen];
    start += chosen * 2 ** level;
  }
  let lines = 0;
  for (const leaf of outermost) {
    for (let row = 0; row < 8; row++) {
      const bits = (store.occupied(leaf, row >> 2) >> ((row & 3) * 8)) & 255;
      lines |= axis === 1 ? bits : Math.min(bits, 1) << row;
    }
  }
  return start + (end ? 32 - Math.clz32(lines) : lowestBit(lines));
}
