import { effect, signal } from '@preact/signals';
import { Explainer, type Fate } from '../../editor/fate.ts';
import { unit } from '../../editor/stroke.ts';
import { readSurroundings, type StateAt } from '../../editor/surroundings.ts';
import { contains, intersect, type Point, type Rect } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import type { Studio } from './studio.ts';

/** CSS pixels a cell, below which nothing can be written in one. */
export const LEAST_EXPLAINED_ZOOM = 9;

export interface Reading {
  readonly area: Rect;
  readonly stateAt: StateAt;
  readonly explainer: Explainer;
}

/** The cells in view, or only those round the cell cursor, read back for as long as they are being explained. */
export class Explanation {
  readonly reading = signal<Reading | undefined>(undefined);
  #read = '';
  #field: object | undefined;
  #busy = false;

  constructor(readonly studio: Studio) {
    studio.session.board.addEventListener('frame', () => this.#refresh());
    effect(() => {
      if (studio.explaining.value || studio.cursor.value) studio.session.board.redraw();
      else this.reading.value = undefined;
      this.#read = '';
    });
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
    return intersect(camera.visible, extentOf(session.simulation.world.surface));
  }

  async #refresh(): Promise<void> {
    const { simulation } = this.studio.session;
    const area = this.#wanted();
    const stamp = (): string => JSON.stringify([area, simulation.world.field.revision]);
    if (this.#busy || (stamp() === this.#read && simulation.world.field === this.#field)) return;
    if (!area) {
      this.reading.value = undefined;
      this.#read = '';
      return;
    }
    this.#busy = true;
    await simulation
      .run(undefined, async () => {
        const { world } = simulation;
        [this.#read, this.#field] = [stamp(), world.field];
        this.reading.value = {
          area,
          stateAt: await readSurroundings(world, area),
          explainer: new Explainer(world.rule, world.generation),
        };
      })
      // The field was replaced or lost, and the next frame reads the new one.
      .catch(() => {});
    this.#busy = false;
  }
}
