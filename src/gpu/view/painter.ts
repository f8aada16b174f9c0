import type { Frame } from '../../engine/picture.ts';
import { extentOf } from '../../life/surface.ts';
import type { Device } from '../gl/device.ts';
import type { WindowedField } from '../windowed-field.ts';
import type { Overview } from './overview.ts';
import { OverviewCache } from './overview-cache.ts';
import { needsOverview, Picture } from './picture.ts';

/** CSS pixels a cell, from which grid lines help more than they hide. */
const GRID_ZOOM = 8;
const FADE_PER_GENERATION = 0.95;
/** At high speeds trails go by frames, or they would be gone before they were seen. */
const MOST_FADES_A_FRAME = 1.5;
const MINIMAP_REST = 15;
const HURRIED_REST = 2;

/** Draws frames on a device's canvas. It can be used again after it is disposed of, as it is when a context is lost. */
export class Painter {
  readonly #main: Picture;
  readonly #minimap: Picture;
  readonly #overviews: OverviewCache;
  #generation = 0;

  constructor(
    readonly device: Device,
    redraw: () => void,
  ) {
    this.#main = new Picture(device);
    this.#minimap = new Picture(device);
    this.#overviews = new OverviewCache(redraw);
  }

  get isWaiting(): boolean {
    return this.#overviews.isRefreshing;
  }

  /** Whether a frame's cells come from the overview, and so change only when that does. */
  isFar({ view }: Frame): boolean {
    return needsOverview(view, this.device);
  }

  /** The overview that a far frame is drawn from, if it has been filled. Starts a refresh if it is stale. */
  prepare({ field }: WindowedField, frame: Frame): Overview | undefined {
    return this.isFar(frame) ? this.#overviews.use(field, frame.hurried ? HURRIED_REST : 0) : undefined;
  }

  /** False if there is nothing to draw from yet. */
  paint(held: WindowedField, frame: Frame): boolean {
    const { view, ratio, theme, drafting, minimap } = frame;
    const { field, generation } = held;
    const { states } = held.rule;
    const palette = drafting ? theme.palette : { ...theme.palette, outside: theme.palette.dead };
    const extent = held.toField(extentOf(held.surface));

    const overview = this.prepare(held, frame);
    if (this.isFar(frame) && !overview) return false;
    const elapsed = generation - this.#generation;
    const fade = theme.trails && elapsed >= 0 ? FADE_PER_GENERATION ** Math.min(elapsed, MOST_FADES_A_FRAME) : 0;
    this.#generation = generation;
    this.#main.shade(field, held.toField(view), { states, overview, fade });
    const gridWidth = drafting && view.scale >= GRID_ZOOM * ratio ? Math.max(1, Math.floor(ratio)) : 0;
    this.#main.present({ palette, gridWidth, extent, corner: { x: 0, y: 0 } });

    if (minimap) {
      const isFar = needsOverview(minimap.view, this.device);
      const small = isFar ? this.#overviews.use(field, MINIMAP_REST) : undefined;
      if (!isFar || small) this.#minimap.shade(field, held.toField(minimap.view), { states, overview: small, fade: 0 });
      const corner = { x: Math.round(minimap.place.x * ratio), y: Math.round(minimap.place.y * ratio) };
      this.#minimap.present({ palette, gridWidth: 0, extent, corner });
    }
    return true;
  }

  dispose(): void {
    this.#main.dispose();
    this.#minimap.dispose();
    this.#overviews.dispose();
  }
}
