import { MAX_TILES, TILE_SIDE } from '../../life/cells.ts';
import { LifeError } from '../../life/error.ts';
import { planesFor } from '../../life/rule.ts';
import { readCredit, splitHashLine } from '../hash-lines.ts';
import { MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES } from '../limits.ts';
import type { Draft, Reading } from './draft.ts';
import type { Lines } from './lines.ts';

/** A few lines can storedRule any size, so these are checked on the tree, before a cell is set. */
const MAX_SIDE = 2 ** 20;
const MAX_LEAVES = 2 ** 25;
const NODES_PER_SLICE = 1024;

/** A square of 2^level cells a side. Its bounds, from its own corner, are those of its live cells. */
interface Node {
  readonly level: number;
  /** `bitmap`: eight rows, two a part. Otherwise a part is a quarter: NW, NE, SW, SE. */
  readonly kind: 'bitmap' | 'states' | 'children';
  readonly parts: number[];
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** How many leaves with live cells it expands to, and how many squares of a tile's size. */
  leaves: number;
  tiles: number;
}

export function* readMacrocell(lines: Lines, draft: Draft): Reading {
  // Node 0 is the empty square of any size.
  const nodes = [createNode(0, 'children', [])];
  while (lines.next()) {
    if (lines.text[0] === '#') readHashLine(lines, draft, nodes.length > 1);
    else if (nodes.length > MAX_MACROCELL_NODES) {
      throw lines.error(`A macrocell may have ${MAX_MACROCELL_NODES.toLocaleString('en')} nodes.`, 0, 'too-large');
    } else if (/^[.*$]/.test(lines.text)) nodes.push(parseBitmap(lines));
    else if (nodes.length > 1 || !/^\[M2\]/i.test(lines.text)) nodes.push(parseNode(lines, draft, nodes));
    yield lines.progress() / 2;
  }
  const root = nodes[nodes.length - 1];
  if (nodes.slice(0, -1).some(({ level }) => level >= root.level)) {
    throw lines.error('The file may be cut short. Expected the last node to be the largest.');
  }
  if (root.leaves === 0) return;
  [draft.width, draft.height] = [root.right - root.left, root.bottom - root.top];
  checkSize(root, draft);
  // The root's centre lies at Golly's (0, 1).
  const half = 2 ** (root.level - 1);
  draft.position = { x: root.left - half, y: root.top - half + 1 };
  yield* expand(root, nodes, draft);
}

function readHashLine(lines: Lines, draft: Draft, hasNodes: boolean): void {
  const { tag, value } = splitHashLine(lines.text);
  if (tag === 'R' && hasNodes) throw lines.error('Expected the rule before the cells.');
  if (tag === 'R') draft.setRule(value);
  else if (tag === 'G') draft.setGeneration(value);
  else if (/^FRAMES?$/.test(tag)) throw lines.error("This is one of Golly's timelines. Expected a single pattern.");
  else readCredit(lines.text, draft);
}

function createNode(level: number, kind: Node['kind'], parts: number[]): Node {
  return { level, kind, parts, left: 2 ** level, top: 2 ** level, right: 0, bottom: 0, leaves: 0, tiles: 0 };
}

function include(node: Node, left: number, top: number, right: number, bottom: number): void {
  node.left = Math.min(node.left, left);
  node.top = Math.min(node.top, top);
  node.right = Math.max(node.right, right);
  node.bottom = Math.max(node.bottom, bottom);
}

function includeCell(leaf: Node, x: number, y: number): void {
  include(leaf, x, y, x + 1, y + 1);
  leaf.leaves = leaf.tiles = 1;
}

function parseBitmap(lines: Lines): Node {
  const leaf = createNode(3, 'bitmap', [0, 0, 0, 0]);
  for (let index = 0, x = 0, y = 0; index < lines.text.length; index++) {
    const symbol = lines.text[index];
    if (!'.*$'.includes(symbol)) throw lines.stray(index, 'a macrocell cell', '., * or $');
    if (y > 7 || (x > 7 && symbol !== '$')) throw lines.error('Expected a leaf of at most 8×8 cells.', index);
    if (symbol === '*') {
      leaf.parts[y >> 1] |= 1 << ((y & 1) * 8 + x);
      includeCell(leaf, x, y);
    }
    if (symbol === '$') y++;
    x = symbol === '$' ? 0 : x + 1;
  }
  return leaf;
}

function parseNode(lines: Lines, draft: Draft, nodes: Node[]): Node {
  const match = /^([1-9]\d*)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/d.exec(lines.text);
  if (!match) throw lines.error('Expected a leaf of ., * and $, or a level and four numbers.');
  const level = Number(match[1]);
  if (level > MAX_MACROCELL_LEVEL) {
    throw lines.error(`A macrocell's tree may span at most 2^${MAX_MACROCELL_LEVEL} cells.`, 0, 'too-large');
  }
  const node = createNode(level, level === 1 ? 'states' : 'children', match.slice(2).map(Number));
  node.parts.forEach((part, quarter) => {
    if (part === 0) return;
    const index = match.indices?.[quarter + 2]?.[0] ?? 0;
    const [x, y] = cornerOf(quarter, level);
    if (level === 1) {
      node.parts[quarter] = draft.stateFor(part, index);
      if (node.parts[quarter]) includeCell(node, x, y);
      return;
    }
    const child = nodes[part];
    if (child?.level !== level - 1) throw lines.error(`Expected 0 or an earlier node of level ${level - 1}.`, index);
    if (child.leaves === 0) return;
    include(node, x + child.left, y + child.top, x + child.right, y + child.bottom);
    node.leaves += child.leaves;
    node.tiles = 2 ** level > TILE_SIDE ? node.tiles + child.tiles : 1;
  });
  return node;
}

function cornerOf(quarter: number, level: number): [number, number] {
  const half = 2 ** (level - 1);
  return [(quarter & 1) * half, (quarter >> 1) * half];
}

function checkSize(root: Node, { width, height, rule }: Draft): void {
  const size = `${width.toLocaleString('en')}×${height.toLocaleString('en')}`;
  if (Math.max(width, height) > MAX_SIDE) {
    const most = MAX_SIDE.toLocaleString('en');
    throw new LifeError('too-large', `This macrocell spans ${size} cells. One may be at most ${most} a side.`);
  }
  if (root.leaves > MAX_LEAVES || root.tiles * planesFor(rule.states) > MAX_TILES) {
    throw new LifeError('too-large', `This macrocell fills too much of its ${size} cells to fit in memory.`);
  }
}

function* expand(root: Node, nodes: Node[], draft: Draft): Reading {
  const pending: [Node, number, number][] = [[root, -root.left, -root.top]];
  let [visited, leavesDone] = [0, 0];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, x, y] = next;
    if (node.kind === 'bitmap') setBitmap(node, x, y, draft);
    else {
      node.parts.forEach((part, quarter) => {
        const [dx, dy] = cornerOf(quarter, node.level);
        if (node.kind === 'states' && part) draft.setRun(x + dx, y + dy, 1, part);
        else if (nodes[part].leaves) pending.push([nodes[part], x + dx, y + dy]);
      });
    }
    if (node.kind !== 'children') leavesDone++;
    if (++visited % NODES_PER_SLICE === 0) yield (1 + leavesDone / root.leaves) / 2;
  }
}

function setBitmap({ parts }: Node, x: number, y: number, { cells }: Draft): void {
  // x may lie left of the pattern, but only over dead cells, which add nothing.
  const shift = x & 31;
  for (let row = 0; row < 8; row++) {
    const bits = (parts[row >> 1] >> ((row & 1) * 8)) & 255;
    cells.addWord(x - shift, y + row, 0, bits << shift);
    if (shift > 24) cells.addWord(x - shift + 32, y + row, 0, bits >> (32 - shift));
  }
}
