import type { CellReader } from '../../engine/engine.ts';
import { forEachWord } from '../../life/bitmap.ts';
import { bitCount, lowestBit } from '../../life/bits.ts';
import { LifeError } from '../../life/error.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import type { Point } from '../../life/rect.ts';
import { planesFor } from '../../life/rule.ts';
import type { Surface } from '../../life/surface.ts';
import { type Fold, foldOf } from './fold.ts';
import type { Law } from './law.ts';
import type { CellList } from './shape.ts';

const SIDE = 64;
const WORDS = (SIDE * SIDE) / 32;
/** A tile has a picture for each of these, and then one for each bit of the state. */
const LAYER = { live: 0, reach: WORDS, unvisited: 2 * WORDS, states: 3 * WORDS };
/** Those of a full field of 32768 cells a side and two states, which is 384 MiB. */
const MOST_WORDS = 2 ** 18 * LAYER.states;
/** Cells that are further apart than this have no neighbour in common. */
const NEAR = 2;
/** A larger group is passed over. */
const MOST_CELLS = 2 ** 16;

interface Tile extends Point {
  readonly words: Int32Array;
}

/**
 * The cells of a field in ordinary memory, at any distance from one another, and the places that each may reach.
 * Places may be given beyond an edge, and stand for the cells that are joined there.
 */
export class Terrain {
  population = 0;
  /** Whether a group has been too large to visit. */
  hasPassedOver = false;
  readonly #surface: Surface;
  readonly #fold: Fold;
  readonly #planes: number;
  /** By row, and then by column. */
  readonly #rows = new Map<number, Map<number, Tile>>();
  readonly #tiles: Tile[] = [];
  /** The tile that was last found, or an empty one in place of one that is not there. */
  #recent: Tile = { x: Infinity, y: Infinity, words: NO_WORDS };

  static async read(reader: CellReader, law: Law, options: ProgressOptions): Promise<Terrain> {
    const { surface, rule } = reader.setup;
    const terrain = new Terrain(surface, rule.states > 2 ? planesFor(rule.states) : 0);
    const { bounds } = await reader.measure(options.signal);
    if (!bounds) return terrain;
    for await (const band of reader.read(bounds, options)) {
      forEachWord(band, (x, y, plane, bits) => {
        const shift = x - Math.floor(x / 32) * 32;
        terrain.#addWord(x - shift, y, plane, bits << shift);
        if (shift > 0) terrain.#addWord(x - shift + 32, y, plane, bits >>> (32 - shift));
      });
    }
    for (const tile of terrain.#tiles) terrain.#finish(tile, rule.hasMarks ? law : undefined);
    return terrain;
  }

  private constructor(surface: Surface, planes: number) {
    this.#surface = surface;
    this.#fold = foldOf(surface);
    this.#planes = planes;
  }

  /** Removes a cell, and gives the state that it had. */
  take(x: number, y: number): number {
    const place = this.#isInside(x, y, 0) ? { x, y } : this.#fold(x, y);
    const state = place ? this.#stateAt(place.x, place.y) : 0;
    if (!place || state === 0) return 0;
    const tile = this.#recent;
    tile.words[wordIn(tile, place.x, place.y)] &= ~(1 << (place.x - tile.x));
    this.population--;
    return state;
  }

  /** Notes that a place may come alive. False if that was known. */
  reach(x: number, y: number): boolean {
    const place = this.#isInside(x, y, 0) ? { x, y } : this.#fold(x, y);
    if (!place) return false;
    const tile = this.#tileFor(place.x, place.y);
    const at = LAYER.reach + wordIn(tile, place.x, place.y);
    const before = tile.words[at];
    tile.words[at] |= 1 << (place.x - tile.x);
    return tile.words[at] !== before;
  }

  /**
   * Visits the live cells in groups, between which nothing can pass: as they are now, or wherever they may reach.
   * A group lies in one piece, even across an edge. It pauses after each tile, with the share that is done.
   */
  *groups(layer: 'live' | 'reach', visit: (cells: CellList) => void): Generator<number, void> {
    const tiles = [...this.#tiles];
    for (const { words } of tiles) words.copyWithin(LAYER.unvisited, LAYER[layer], LAYER[layer] + WORDS);
    for (const [index, { x, y, words }] of tiles.entries()) {
      for (let word = 0; word < WORDS; word++) {
        while ((words[LAYER.unvisited + word] & words[word]) !== 0) {
          const bits = words[LAYER.unvisited + word] & words[word];
          const cells: CellList = [];
          words[LAYER.unvisited + word] ^= bits & -bits;
          let front = [x + (word & 1) * 32 + lowestBit(bits), y + (word >> 1)];
          while (front.length > 0) {
            front = this.#spread(front, cells);
            if (cells.length > MOST_CELLS * 3) yield index / tiles.length;
          }
          if (cells.length <= MOST_CELLS * 3) visit(cells);
          else this.hasPassedOver = true;
        }
      }
      yield index / tiles.length;
    }
  }

  /** Adds the live ones among some places to a list, and gives the unvisited places that are near any of them. */
  #spread(front: number[], cells: CellList): number[] {
    const found: number[] = [];
    for (let at = 0; at < front.length; at += 2) {
      const x = front[at];
      const y = front[at + 1];
      const state = this.#isInside(x, y, NEAR) ? this.#visitAround(x, y, found) : this.#visitAtEdge(x, y, found);
      if (state > 0 && cells.length <= MOST_CELLS * 3) cells.push(x, y, state);
    }
    return found;
  }

  /** Moves the unvisited places near one to a list, and gives its own state. */
  #visitAround(x: number, y: number, found: number[]): number {
    const { words, x: tileX, y: tileY } = this.#tileAt(x, y);
    const [across, down] = [(x - tileX) | 0, (y - tileY) | 0];
    const inWord = across & 31;
    if (down < NEAR || down >= SIDE - NEAR || inWord < NEAR || inWord >= 32 - NEAR)
      return this.#visitAcross(x, y, found);
    for (let dy = -NEAR; dy <= NEAR; dy++) {
      const at = LAYER.unvisited + (((down + dy) << 1) | (across >> 5));
      let bits = (words[at] >> (inWord - NEAR)) & 0b11111;
      words[at] ^= bits << (inWord - NEAR);
      for (; bits !== 0; bits &= bits - 1) found.push(x - NEAR + lowestBit(bits), y + dy);
    }
    return this.#stateAt(x, y);
  }

  /** The same where they lie in several words or tiles. */
  #visitAcross(x: number, y: number, found: number[]): number {
    for (let left = Math.floor((x - NEAR) / 32) * 32; left <= x + NEAR; left += 32) {
      const first = (x - NEAR - left) | 0;
      const near = first < 0 ? 0b11111 >> -first : 0b11111 << first;
      for (let row = y - NEAR; row <= y + NEAR; row++) {
        const tile = this.#tileAt(left, row);
        const at = LAYER.unvisited + wordIn(tile, left, row);
        let bits = tile.words[at] & near;
        if (bits !== 0) tile.words[at] ^= bits;
        for (; bits !== 0; bits &= bits - 1) found.push(left + lowestBit(bits), row);
      }
    }
    return this.#stateAt(x, y);
  }

  #visitAtEdge(x: number, y: number, found: number[]): number {
    for (let row = y - NEAR; row <= y + NEAR; row++) {
      for (let column = x - NEAR; column <= x + NEAR; column++) {
        const place = this.#fold(column, row);
        if (!place) continue;
        const tile = this.#tileAt(place.x, place.y);
        const at = LAYER.unvisited + wordIn(tile, place.x, place.y);
        const bit = tile.words[at] & (1 << (place.x - tile.x));
        tile.words[at] ^= bit;
        if (bit !== 0) found.push(column, row);
      }
    }
    const own = this.#fold(x, y) as Point;
    return this.#stateAt(own.x, own.y);
  }

  #isInside(x: number, y: number, margin: number): boolean {
    const { width, height } = this.#surface;
    return (
      (width === Infinity || (x >= margin && x < width - margin)) &&
      (height === Infinity || (y >= margin && y < height - margin))
    );
  }

  #stateAt(x: number, y: number): number {
    const tile = this.#tileAt(x, y);
    const at = wordIn(tile, x, y);
    const bit = (x - tile.x) & 31;
    const isLive = (tile.words[at] >>> bit) & 1;
    return isLive && this.#planes > 0 ? this.#storedState(tile, at, bit) : isLive;
  }

  #storedState({ words }: Tile, word: number, bit: number): number {
    let state = 0;
    for (let plane = 0; plane < this.#planes; plane++) {
      state |= ((words[LAYER.states + plane * WORDS + word] >>> bit) & 1) << plane;
    }
    return state;
  }

  /** `x` is a multiple of 32. */
  #addWord(x: number, y: number, plane: number, bits: number): void {
    if (bits === 0) return;
    const tile = this.#tileFor(x, y);
    const at = wordIn(tile, x, y);
    tile.words[at] |= bits;
    if (this.#planes > 0) tile.words[LAYER.states + plane * WORDS + at] |= bits;
  }

  /** With a law, the marks that it passes over are dropped. */
  #finish(tile: Tile, law: Law | undefined): void {
    const { words } = tile;
    for (let word = 0; word < WORDS; word++) {
      for (let bits = law ? words[word] : 0; law && bits !== 0; bits &= bits - 1) {
        const bit = bits & -bits;
        const state = law.kept(this.#storedState(tile, word, lowestBit(bit)));
        if (state === 0) words[word] ^= bit;
        for (let plane = 0; plane < this.#planes; plane++) {
          if (!((state >> plane) & 1)) words[LAYER.states + plane * WORDS + word] &= ~bit;
        }
      }
      this.population += bitCount(words[word]);
    }
    words.copyWithin(LAYER.reach, LAYER.live, WORDS);
  }

  #tileAt(x: number, y: number): Tile {
    const recent = this.#recent;
    if (x >= recent.x && x < recent.x + SIDE && y >= recent.y && y < recent.y + SIDE) return recent;
    const column = Math.floor(x / SIDE);
    const row = Math.floor(y / SIDE);
    this.#recent = this.#rows.get(row)?.get(column) ?? { x: column * SIDE, y: row * SIDE, words: NO_WORDS };
    return this.#recent;
  }

  /** Makes the tile if it is not there. */
  #tileFor(x: number, y: number): Tile {
    const found = this.#tileAt(x, y);
    if (found.words !== NO_WORDS) return found;
    const length = LAYER.states + this.#planes * WORDS;
    if (this.#tiles.length * length >= MOST_WORDS) {
      throw new LifeError('too-large', 'A census holds at most 384 MiB, which is a full field of 32768×32768 cells.');
    }
    const tile = { x: found.x, y: found.y, words: new Int32Array(length) };
    const row = this.#rows.get(tile.y / SIDE) ?? new Map();
    this.#rows.set(tile.y / SIDE, row.set(tile.x / SIDE, tile));
    this.#tiles.push(tile);
    this.#recent = tile;
    return tile;
  }
}

const NO_WORDS = new Int32Array(LAYER.states);

function wordIn(tile: Tile, x: number, y: number): number {
  return ((y - tile.y) << 1) | ((x - tile.x) >> 5);
}
