import { bitCount } from '../life/bits.ts';
import { LEAF, type Nodes } from '../life/quadtree.ts';

/** A square takes half a cache line: its four quarters, these two words, and its population as a double. */
export const STRIDE = 8;
const CHAIN = 4;
/** Its centre some generations later, and above that a tag for how many. */
export const RESULT = 5;
const POPULATION = 3;
export const NUMBER_BITS = 24;
export const NUMBER_MASK = 2 ** NUMBER_BITS - 1;
/** With its bucket, and its mark while garbage is collected. */
const BYTES_PER_NODE = STRIDE * 4 + 4 + 1;
const FIRST_CAPACITY = 2 ** 12;

/** Thrown when there is no room for another square. Nothing has been harmed, so the work can be tried again. */
export const FULL = Symbol('The store is full.');

/** Holds each distinct square of cells once, within a budget. `words` is replaced whenever it grows. */
export class NodeStore implements Nodes {
  readonly stride = STRIDE;
  words = new Int32Array(STRIDE);
  /** How many squares it may ever hold. */
  limit: number;
  /** How many times garbage has been collected. After that a number may stand for another square. */
  collections = 0;
  #populations = new Float64Array(this.words.buffer);
  #buckets = new Int32Array(1);
  /** The first square that has never been used, and the first of a chain of freed ones. */
  #unused = 1;
  #freed = 0;

  constructor(bytes: number) {
    this.limit = Math.min(Math.floor(bytes / BYTES_PER_NODE), NUMBER_MASK);
  }

  /** Every square's number is below this. */
  get end(): number {
    return this.#unused;
  }

  quarter(node: number, quarter: number): number {
    return this.words[node * STRIDE + quarter];
  }

  join(nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const { words } = this;
    const bucket = hashOf(nw, ne, sw, se) & (this.#buckets.length - 1);
    const first = this.#buckets[bucket];
    for (let node = first; node !== 0; node = words[node * STRIDE + CHAIN]) {
      const at = node * STRIDE;
      if (words[at] === nw && words[at + 1] === ne && words[at + 2] === sw && words[at + 3] === se) return node;
    }
    let node = this.#freed;
    if (node !== 0) this.#freed = words[node * STRIDE + CHAIN];
    else if (this.#unused * STRIDE < words.length) node = this.#unused++;
    else {
      this.#grow();
      return this.join(nw, ne, sw, se);
    }
    const at = node * STRIDE;
    words[at] = nw;
    words[at + 1] = ne;
    words[at + 2] = sw;
    words[at + 3] = se;
    words[at + CHAIN] = first;
    this.#buckets[bucket] = node;
    return node;
  }

  leaf(upper: number, lower: number, higherBits: number): number {
    return (upper | lower | higherBits) === 0 ? 0 : this.join(upper, lower, higherBits, LEAF);
  }

  /** The square of half the side in the middle of four others. */
  between(nw: number, ne: number, sw: number, se: number): number {
    const { words } = this;
    const any = nw || ne || sw || se;
    if (any === 0) return 0;
    if (words[any * STRIDE + 3] === LEAF) {
      return this.leaf(
        ((words[nw * STRIDE + 1] >> 4) & 0x0f0f0f0f) | ((words[ne * STRIDE + 1] & 0x0f0f0f0f) << 4),
        ((words[sw * STRIDE] >> 4) & 0x0f0f0f0f) | ((words[se * STRIDE] & 0x0f0f0f0f) << 4),
        this.between(words[nw * STRIDE + 2], words[ne * STRIDE + 2], words[sw * STRIDE + 2], words[se * STRIDE + 2]),
      );
    }
    return this.join(words[nw * STRIDE + 3], words[ne * STRIDE + 2], words[sw * STRIDE + 1], words[se * STRIDE]);
  }

  /** The cells of a leaf's upper (0) or lower (1) half that are not dead. */
  occupied(leaf: number, half: number): number {
    let bits = 0;
    for (let plane = leaf; plane !== 0; plane = this.quarter(plane, 2)) bits |= this.quarter(plane, half);
    return bits;
  }

  population(node: number): number {
    const slot = (node * STRIDE) / 2 + POPULATION;
    let sum = this.#populations[slot];
    if (sum > 0 || node === 0) return sum;
    if (this.quarter(node, 3) === LEAF) sum = bitCount(this.occupied(node, 0)) + bitCount(this.occupied(node, 1));
    else for (let quarter = 0; quarter < 4; quarter++) sum += this.population(this.quarter(node, quarter));
    this.#populations[slot] = sum;
    return sum;
  }

  forgetResults(): void {
    for (let node = 1; node < this.#unused; node++) this.words[node * STRIDE + RESULT] = 0;
  }

  /** Frees every square that is no part of some others, or of their results. It gives the share that is then free. */
  collect(wanted: Iterable<number>, keepsResults: boolean): number {
    const { words } = this;
    const marks = new Uint8Array(this.#unused);
    let kept = 0;
    const mark = (node: number): void => {
      if (marks[node]) return;
      marks[node] = 1;
      kept++;
      const at = node * STRIDE;
      mark(words[at + 2]);
      if (words[at + 3] === LEAF) return;
      mark(words[at]);
      mark(words[at + 1]);
      mark(words[at + 3]);
      if (keepsResults) mark(words[at + RESULT] & NUMBER_MASK);
    };
    mark(0);
    for (const node of wanted) mark(node);

    this.#buckets.fill(0);
    this.#freed = 0;
    for (let node = this.#unused - 1; node > 0; node--) {
      const at = node * STRIDE;
      if (marks[node]) {
        if (!marks[words[at + RESULT] & NUMBER_MASK]) words[at + RESULT] = 0;
        this.#file(node);
      } else {
        words[at + RESULT] = 0;
        words[at + CHAIN] = this.#freed;
        this.#populations[at / 2 + POPULATION] = 0;
        this.#freed = node;
      }
    }
    this.collections++;
    return 1 - kept / this.limit;
  }

  /** Only when no square is free. */
  #grow(): void {
    const capacity = Math.min(Math.max(this.#unused * 4, FIRST_CAPACITY), this.limit);
    if (capacity <= this.#unused) throw FULL;
    try {
      const words = new Int32Array(capacity * STRIDE);
      this.#buckets = new Int32Array(2 ** Math.floor(Math.log2(capacity)));
      words.set(this.words);
      this.words = words;
    } catch {
      // The device has less memory than the budget.
      this.limit = this.#unused;
      throw FULL;
    }
    this.#populations = new Float64Array(this.words.buffer);
    for (let node = 1; node < this.#unused; node++) this.#file(node);
  }

  #file(node: number): void {
    const { words } = this;
    const at = node * STRIDE;
    const bucket = hashOf(words[at], words[at + 1], words[at + 2], words[at + 3]) & (this.#buckets.length - 1);
    words[at + CHAIN] = this.#buckets[bucket];
    this.#buckets[bucket] = node;
  }
}

/** Squares that are made together have close numbers. This sum gives them close buckets, which are then in the cache. */
function hashOf(a: number, b: number, c: number, d: number): number {
  if (d !== LEAF) return (Math.imul(a, 5) + Math.imul(b, 17) + Math.imul(c, 257) + Math.imul(d, 65537)) | 0;
  const sum =
    (Math.imul(a ^ (a >>> 15), 0x9e3779b1) + Math.imul(b ^ (b >>> 15), 0x85ebca6b) + Math.imul(c, 0xc2b2ae35)) | 0;
  return sum ^ (sum >>> 15);
}
