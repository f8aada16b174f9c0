import { cellBeyond } from '../life/beyond.ts';
import { NEIGHBOURHOODS, type Rule } from '../life/rule.ts';
import type { Surface } from '../life/surface.ts';

/** Life on the CPU, a byte a cell, written to be obviously right. The GPU is checked against it. */
export class ReferenceLife {
  /** A state a cell, top row first. */
  cells: Uint8Array;

  /** The surface must be finite. */
  constructor(
    readonly surface: Surface,
    public rule: Rule,
    public generation = 0,
  ) {
    this.cells = new Uint8Array(surface.width * surface.height);
  }

  fill(stateAt: (x: number, y: number) => number): this {
    const { width } = this.surface;
    this.cells = this.cells.map((_, index) => stateAt(index % width, Math.floor(index / width)));
    return this;
  }

  step(generations: number): this {
    for (let done = 0; done < generations; done++) this.#advance();
    return this;
  }

  #advance(): void {
    const { width, height } = this.surface;
    const { table, states } = this.rule;
    const next = new Uint8Array(this.cells.length);
    const [before, after] = [this.#background(this.generation), this.#background(this.generation + 1)];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let neighbourhood = 0;
        for (let dy = -1; dy <= 1; dy++) {
          for (let dx = -1; dx <= 1; dx++) {
            const alive = this.#stateAt(x + dx, y + dy) === 1 ? 1 : 0;
            neighbourhood = neighbourhood * 2 + (alive ^ before);
          }
        }
        const lives = table[neighbourhood] ^ after;
        const state = this.cells[y * width + x];
        if (state === 0) next[y * width + x] = lives;
        else next[y * width + x] = state === 1 && lives ? 1 : (state + 1) % states;
      }
    }
    this.cells = next;
    this.generation++;
  }

  /** Under a B0 rule the endless background comes alive. As in Golly, a cell is held as its difference from that. */
  #background(generation: number): number {
    const { table } = this.rule;
    if (table[0] === 0) return 0;
    return table[NEIGHBOURHOODS - 1] === 1 ? 1 : generation % 2;
  }

  #stateAt(x: number, y: number): number {
    const { width, height } = this.surface;
    if (x >= 0 && x < width && y >= 0 && y < height) return this.cells[y * width + x];
    const cell = cellBeyond(this.surface, { x, y });
    return cell ? this.cells[cell.y * width + cell.x] : 0;
  }
}
