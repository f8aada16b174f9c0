import { signal } from '@preact/signals';
import { type Clip, centredOn, clipboardText, editsFor, type Turn, turned } from '../../editor/clip.ts';
import type { Pattern } from '../../life/pattern.ts';
import { intersect, type Point, type Rect } from '../../life/rect.ts';
import type { Soup } from '../../life/soup.ts';
import { extentOf, wholeOf } from '../../life/surface.ts';
import { readCells } from '../../engine/reading.ts';
import { readPattern } from '../files.ts';
import type { Session } from '../session.ts';
import type { Clipboard } from './clipboard.ts';

/** Cells that hover over the field until they are set down. */
export interface Floating {
  readonly clip: Clip;
  /** Where they still lie on the field, if they are being moved. */
  readonly liftedFrom?: Rect;
  /** The file that they were pasted from, which may be opened instead. */
  readonly pattern?: Pattern;
}

/** The selected rectangle, and all that can be done with it. */
export class Selection {
  readonly area = signal<Rect | undefined>(undefined);
  readonly floating = signal<Floating | undefined>(undefined);
  /** Each operation reads what the one before it wrote. */
  #queue: Promise<unknown> = Promise.resolve();

  #liftedAt: { field: object; revision: number } | undefined;

  constructor(
    readonly session: Session,
    readonly clipboard: Clipboard,
  ) {
    // Lifted cells are a copy, which is no good once the field has changed under it.
    session.board.addEventListener('frame', () => this.#dropIfStale());
  }

  select(area: Rect | undefined): void {
    this.area.value = area && intersect(area, extentOf(this.session.simulation.world.surface));
  }

  selectAll(): Promise<unknown> {
    return this.#inTurn(() =>
      this.session.act('Selecting', async (simulation, { signal }) => {
        this.select((await simulation.measure(signal)).bounds ?? wholeOf(simulation.world.surface));
      }),
    );
  }

  fill(soup: Soup): Promise<unknown> {
    return this.#inTurn(async () => {
      const area = this.area.peek();
      if (area) await this.session.change({ edits: [{ kind: 'soup', soup, area }] });
    });
  }

  /** Resolves with whether the cells were copied. */
  copy(): Promise<boolean> {
    const text = this.#inTurn(async () => {
      const clip = await this.#read();
      if (!clip) throw new Error('The selection was not read.');
      return clipboardText(clip, this.session.simulation.world.rule);
    });
    // A reading that failed has been reported.
    return this.clipboard.copyCells(text).then(
      () => true,
      () => false,
    );
  }

  paste(source: File | string | Promise<string>, at: Point): Promise<boolean> {
    return this.session.act('Reading', async (_, options) => this.float(await readPattern(await source, options), at));
  }

  float(pattern: Pattern, at: Point): void {
    this.area.value = undefined;
    this.floating.value = { clip: centredOn(pattern, at), pattern };
    // Enter must place it, and not press the button that brought it.
    this.session.board.canvas.focus();
  }

  /** Picks the selected cells up, to be moved. */
  lift(): Promise<void> {
    return this.#inTurn(async () => {
      const clip = await this.#read();
      const { field } = this.session.simulation.world;
      this.#liftedAt = { field, revision: field.revision };
      if (clip) this.floating.value = { clip, liftedFrom: this.area.peek() };
    });
  }

  moveFloating(place: (clip: Clip) => Point): void {
    const floating = this.floating.peek();
    if (!floating) return;
    const { x, y } = place(floating.clip);
    this.floating.value = { ...floating, clip: { ...floating.clip, x, y } };
  }

  /** If the cells do not fit there, they go on floating. */
  setDown(): Promise<void> {
    return this.#inTurn(async () => {
      this.#dropIfStale();
      const floating = this.floating.peek();
      if (!floating || !(await this.session.change({ edits: editsFor(floating.clip, floating.liftedFrom) }))) return;
      const { x, y, width, height } = floating.clip;
      this.floating.value = undefined;
      if (floating.liftedFrom) this.select({ x, y, width, height });
    });
  }

  /** Turns what is floating, or else the selected cells where they lie. */
  turn(turn: Turn): Promise<void> {
    return this.#inTurn(async () => {
      const [floating, from] = [this.floating.peek(), this.area.peek()];
      if (floating) this.floating.value = { ...floating, clip: turned(floating.clip, turn) };
      if (floating || !from) return;
      let to = from;
      const done = await this.session.change(async (world) => {
        const { cells, ...area } = turned({ ...from, cells: await readCells(world.field, world.toField(from)) }, turn);
        to = area;
        return { edits: editsFor({ cells, ...area }, from) };
      });
      if (done) this.select(to);
    });
  }

  /** Lets go of what is floating, or else of the selection. */
  cancel(): void {
    if (this.floating.peek()) this.floating.value = undefined;
    else this.area.value = undefined;
  }

  /** Halts the field, since the cells must still be there when they are cleared or replaced. */
  async #read(): Promise<Clip | undefined> {
    const area = this.area.peek();
    let clip: Clip | undefined;
    if (!area) return undefined;
    this.session.halt();
    await this.session.act('Reading the selection', (simulation, options) =>
      simulation.run(options.signal, async (signal) => {
        const { world } = simulation;
        clip = { ...area, cells: await readCells(world.field, world.toField(area), { ...options, signal }) };
      }),
    );
    return clip;
  }

  #dropIfStale(): void {
    const { field } = this.session.simulation.world;
    const isStale = this.#liftedAt?.field !== field || this.#liftedAt.revision !== field.revision;
    if (isStale && this.floating.peek()?.liftedFrom) this.floating.value = undefined;
  }

  #inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(operation);
    this.#queue = result.catch(() => {});
    return result;
  }
}
