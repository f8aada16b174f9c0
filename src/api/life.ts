import type { FileFormat } from '../formats/write.ts';
import { Cells } from '../life/cells.ts';
import { LifeError } from '../life/error.ts';
import type { Pattern } from '../life/pattern.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { contains, type Point, type Rect } from '../life/rect.ts';
import { MAX_SEED, type Soup } from '../life/soup.ts';
import { type Edges, wholeOf } from '../life/surface.ts';
import type { Simulation } from '../sim/simulation.ts';
import { badArgument, coordinate, oneOf, rectangle, wholeNumber } from './arguments.ts';

/** Browsers cannot hold a much longer string. */
const MAX_TEXT_LENGTH = 500_000_000;

/** A field on the GPU. Calls may overlap: they take effect in the order made. */
export class Life {
  readonly #simulation: Simulation;
  /** What `randomize` fills. */
  readonly #soupArea: Rect | undefined;
  /** What the opened file held that was ignored and could have changed the cells. */
  readonly warnings: readonly string[];

  /** @internal */
  constructor(simulation: Simulation, soupArea: Rect | undefined, warnings: readonly string[] = []) {
    this.#simulation = simulation;
    this.#soupArea = soupArea;
    this.warnings = warnings;
  }

  get generation(): number {
    return this.#simulation.generation;
  }

  /** Infinity along an axis without end. */
  get width(): number {
    return this.#simulation.world.surface.width;
  }

  get height(): number {
    return this.#simulation.world.surface.height;
  }

  get edges(): Edges {
    return this.#simulation.world.surface.edges;
  }

  /** In Golly's spelling, without the edges. */
  get rule(): string {
    return this.#simulation.world.rule.name;
  }

  /** Adds a pattern's live cells, with its top-left corner at a point. The cells around and between them stay. */
  async place(pattern: Pattern, at: Point = { x: 0, y: 0 }): Promise<void> {
    if (!(pattern?.cells instanceof Cells)) throw badArgument('The pattern', 'a result of parsePattern', pattern);
    const position = { x: coordinate('x', at?.x), y: coordinate('y', at.y) };
    await this.#simulation.edit([{ kind: 'stamp', cells: pattern.cells, position }]);
  }

  /** Replaces every cell with soup. A seed gives the same cells on every device; without one they are random. */
  async randomize(soup?: Partial<Soup>): Promise<void> {
    const { density = 0.5, seed = Math.floor(Math.random() * MAX_SEED) } = soup ?? {};
    if (typeof density !== 'number' || !(density >= 0 && density <= 1)) {
      throw badArgument('density', 'a number from 0 to 1', density);
    }
    const area = this.#soupArea;
    if (!area) {
      throw new LifeError('bad-argument', 'An endless field cannot be filled. Give createLife a width and a height.');
    }
    const fill = { kind: 'soup', area, soup: { density, seed: wholeNumber('seed', seed, 0, MAX_SEED) } } as const;
    await this.#simulation.edit(wholeOf(this.#simulation.world.surface) ? [fill] : [{ kind: 'clear' }, fill]);
  }

  /** Resolves when the GPU has finished. An abort leaves the field on an exact generation. */
  async step(generations = 1, options?: { readonly signal?: AbortSignal }): Promise<void> {
    await this.#simulation.step(wholeNumber('The number of generations', generations, 0), options?.signal);
  }

  /** The cells that are not dead. */
  async population(): Promise<number> {
    return (await this.#simulation.measure()).population;
  }

  /** The smallest rectangle around those cells, or undefined if there are none. */
  async bounds(): Promise<Rect | undefined> {
    return (await this.#simulation.measure()).bounds;
  }

  /** A state a cell, top row first. Without a rectangle it reads a whole bounded field. */
  async read(rect?: Rect, options?: ProgressOptions): Promise<Uint8Array> {
    const area = rect === undefined ? wholeOf(this.#simulation.world.surface) : rectangle(rect);
    if (!area) throw new LifeError('bad-argument', 'An endless field is read by rectangle, such as its bounds().');
    const { width, height } = this;
    const finitePart = {
      ...(width === Infinity ? { x: area.x, width: area.width } : { x: 0, width }),
      ...(height === Infinity ? { y: area.y, height: area.height } : { y: 0, height }),
    };
    if (!contains(finitePart, area)) {
      const asked = `${area.width}×${area.height} cells at (${area.x}, ${area.y})`;
      throw new LifeError('bad-argument', `${asked} reach beyond the ${width}×${height} field.`);
    }
    return this.#simulation.read(area, options);
  }

  /** The field as RLE, with its rule, edges, position and generation. */
  async toRle(options?: ProgressOptions): Promise<string> {
    let rle = '';
    const append = (text: string): void => {
      if (rle.length + text.length > MAX_TEXT_LENGTH) {
        throw new LifeError('too-large', "This field's RLE is too long for a string. Use save(), which gives a Blob.");
      }
      rle += text;
    };
    await this.#simulation.write('rle', append, options);
    return rle;
  }

  /** The field as a file of any size. */
  async save(format: FileFormat = 'rle', options?: ProgressOptions): Promise<Blob> {
    return this.#simulation.save(oneOf('The format', format, ['rle', 'cells', 'macrocell']), options);
  }

  /** Frees the GPU memory. Calls that are still waiting, and any later ones, are refused. */
  dispose(): void {
    this.#simulation.dispose();
  }
}
