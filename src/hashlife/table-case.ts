import { lowestBit } from '../life/bits.ts';
import { planesFor, type TreeRule } from '../life/rule.ts';
import { type NodeStore, STRIDE } from './store.ts';

const SIDE = 16;

/** What `BaseCase` does, for a rule table. It walks the tree for each cell that has anything near it. */
export class TableCase {
  readonly strobes = false;
  readonly #store: NodeStore;
  readonly #rule: TreeRule;
  /** From a cell to each of the tree's inputs. */
  readonly #offsets: Int32Array;
  #cells = new Uint8Array(SIDE * SIDE);
  #spare = new Uint8Array(SIDE * SIDE);
  /** For each row, the cells that may not be dead. */
  readonly #occupied = new Int32Array(SIDE);
  /** For each bit of the state, the two halves of the leaf that is being made. */
  readonly #halves: Int32Array;

  constructor(store: NodeStore, rule: TreeRule) {
    this.#store = store;
    this.#rule = rule;
    this.#offsets = Int32Array.from(rule.inputs, (cell) => (Math.floor(cell / 3) - 1) * SIDE + (cell % 3) - 1);
    this.#halves = new Int32Array(2 * planesFor(rule.states));
  }

  centreAfter(node: number, generations: number): number {
    this.#unpack(node);
    for (let left = generations - 1; left >= 0; left--) this.#step(4 - left);
    return this.#pack();
  }

  #unpack(node: number): void {
    const { words } = this.#store;
    const cells = this.#cells.fill(0);
    const occupied = this.#occupied.fill(0);
    for (let quarter = 0; quarter < 4; quarter++) {
      for (
        let leaf = words[node * STRIDE + quarter], worth = 1;
        leaf !== 0;
        leaf = words[leaf * STRIDE + 2], worth *= 2
      ) {
        for (let row = 0; row < 8; row++) {
          const y = (quarter >> 1) * 8 + row;
          const bits = ((words[leaf * STRIDE + (row >> 2)] >> ((row & 3) * 8)) & 255) << ((quarter & 1) * 8);
          occupied[y] |= bits;
          for (let rest = bits; rest !== 0; rest &= rest - 1) cells[y * SIDE + lowestBit(rest)] |= worth;
        }
      }
    }
  }

  /** Advances all but a margin. */
  #step(margin: number): void {
    const { tree, root, states } = this.#rule;
    const [cells, next, offsets, occupied] = [this.#cells, this.#spare.fill(0), this.#offsets, this.#occupied];
    const inside = (0xffff >> (2 * margin)) << margin;
    let above = occupied[margin - 1];
    for (let y = margin; y < SIDE - margin; y++) {
      const near = above | occupied[y] | occupied[y + 1];
      above = occupied[y];
      let filled = 0;
      for (let rest = (near | (near << 1) | (near >> 1)) & inside; rest !== 0; rest &= rest - 1) {
        const cell = y * SIDE + lowestBit(rest);
        let at = root;
        for (let input = 0; at >= states; input++) at = tree[at + cells[cell + offsets[input]]];
        next[cell] = at;
        if (at !== 0) filled |= rest & -rest;
      }
      occupied[y] = filled;
    }
    this.#spare = cells;
    this.#cells = next;
  }

  #pack(): number {
    const halves = this.#halves.fill(0);
    for (let row = 0; row < 8; row++) {
      for (let rest = (this.#occupied[row + 4] >> 4) & 255; rest !== 0; rest &= rest - 1) {
        const bit = (rest & -rest) << ((row & 3) * 8);
        let state = this.#cells[(row + 4) * SIDE + 4 + lowestBit(rest)];
        for (let half = row >> 2; state !== 0; half += 2, state >>= 1) halves[half] |= bit & -(state & 1);
      }
    }
    let leaf = 0;
    for (let at = halves.length - 2; at >= 0; at -= 2) leaf = this.#store.leaf(halves[at], halves[at + 1], leaf);
    return leaf;
  }
}
