import { type ReadonlySignal, signal } from '@preact/signals';
import { visibleCells } from '../../board/pointing.ts';
import { type AnyExplainer, explainerFor, type Fate } from '../../editor/fate.ts';
import { unit } from '../../editor/stroke.ts';
import { readSurroundings, type StateAt } from '../../editor/surroundings.ts';
import { contains, intersect, type Point, type Rect } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import type { Session } from '../session.ts';

/** CSS pixels a cell, below which nothing can be written in one. */
export const LEAST_EXPLAINED_ZOOM = 9;

export interface Reading {
  readonly area: Rect;
  readonly stateAt: StateAt;
  readonly explainer: AnyExplainer;
}

/** The cells in view, or only those round the cell cursor, read back for as long as they are being explained. */
export class Explanation {
  readonly reading = signal<Reading | undefined>(undefined);
  #read = '';
  #busy = false;
  #reading = new AbortController();

  constructor(
    readonly studio: {
      session: Session;
      explaining: ReadonlySignal<boolean>;
      cursor: ReadonlySignal<Point | undefined>;
    },
  ) {
    const { session, explaining, cursor } = studio;
    session.board.on('view', () => this.#refresh());
    session.board.gpu.on('lost', () => this.#reading.abort());
    session.work.subscribe(() => (this.#read = ''));
    for (const cause of [session.work, session.revision, session.face, explaining, cursor]) {
      cause.subscribe(() => this.#refresh());
    }
  }

  fateOf(cell: Point | undefined): Fate | undefined {
    const reading = this.reading.value;
    return cell && reading && contains(reading.area, unit(cell))
      ? reading.explainer.fateOf(cell, reading.stateAt)
      : undefined;
  }

  #wanted(): Rect | undefined {
    const { explaining, cursor, session } = this.studio;
    const { camera } = session.board;
    const cell = cursor.peek();
    if (session.face.peek() === 'demo') return undefined;
    if (!explaining.peek() || camera.pose.zoom < LEAST_EXPLAINED_ZOOM) return cell && unit(cell);
    return intersect(visibleCells(camera), extentOf(session.run.setup.surface));
  }

  async #refresh(): Promise<void> {
    const { run } = this.studio.session;
    const area = this.#wanted();
    const stamp = (): string => JSON.stringify([area, run.revision]);
    if (!area) {
      this.reading.value = undefined;
      this.#read = '';
    }
    if (!area || this.#busy || stamp() === this.#read || !run.hasCells) return;
    this.#busy = true;
    this.#reading = new AbortController();
    this.#read = stamp();
    await run
      .inspect(this.#reading.signal, async (field) => {
        const { rule, generation } = field.setup;
        const read = stamp();
        const stateAt = await readSurroundings(field, area);
        if (run !== this.studio.session.run) return;
        this.#read = read;
        this.reading.value = { area, stateAt, explainer: explainerFor(rule, generation) };
      })
      // The field was replaced or lost, and its successor will be read.
      .catch(() => {});
    this.#busy = false;
    // At most once a frame, since a running field has always moved on.
    requestAnimationFrame(() => this.#refresh());
  }
}
