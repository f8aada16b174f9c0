import type { Frame, View } from '../../engine/picture.ts';
import { extentOf } from '../../life/surface.ts';
import type { Field } from '../field.ts';
import type { Device } from '../gl/device.ts';
import type { WindowedField } from '../windowed-field.ts';
import { type ActivityMap, activityBlockFor, isSmall, LARGEST_BLOCK } from './activity.ts';
import { ActivityCache } from './activity-cache.ts';
import { blockFor, isFar, Picture } from './picture.ts';

/** CSS pixels a cell, from which grid lines help more than they hide. */
const GRID_ZOOM = 8;
/** How many times as long as a survey of a large field took passes before the next, by what it is for. */
const REST = { farView: 0, nearView: 3, hurried: 10, minimap: 15 };

/** Draws frames on a device's canvas. It can be used again after it is disposed of, as it is when a context is lost. */
export class Painter {
  /** The map that the latest frame was drawn from. */
  activity: ActivityMap | undefined;
  readonly #main: Picture;
  readonly #minimap: Picture;
  readonly #activities: ActivityCache;

  constructor(
    readonly device: Device,
    onNews: () => void,
  ) {
    this.#main = new Picture(device);
    this.#minimap = new Picture(device);
    this.#activities = new ActivityCache(onNews);
  }

  get isWaiting(): boolean {
    return this.#activities.isWaiting;
  }

  /** Starts a large field's survey if one is due. What it returns changes whenever the field would look different. */
  prepare({ field }: WindowedField, frame: Frame): string {
    if (isSmall(field)) return `${field.revision}`;
    const activity = this.#activityFor(field, frame);
    return `${this.#isFar(field, frame.view) || field.revision} ${activity?.revision}`;
  }

  /** False if there is nothing to draw from yet. */
  paint(held: WindowedField, frame: Frame): boolean {
    const { view, ratio, theme, drafting, minimap } = frame;
    const { field } = held;
    const activity = this.#activityFor(field, frame);
    if (!activity && this.#isFar(field, view)) return false;
    this.activity = activity;
    const style = {
      palette: drafting ? theme.palette : { ...theme.palette, outside: theme.palette.dead },
      states: held.rule.states,
      extent: held.toField(extentOf(held.surface)),
    };
    this.#main.draw(field, held.toField(view), {
      ...style,
      activity: this.#showsHeat(frame) ? activity : undefined,
      glows: frame.glows && theme.trails,
      gridWidth: drafting && view.scale >= GRID_ZOOM * ratio ? Math.max(1, Math.floor(ratio)) : 0,
      corner: { x: 0, y: 0 },
    });
    if (minimap && (activity || isSmall(field))) {
      const corner = { x: Math.round(minimap.place.x * ratio), y: Math.round(minimap.place.y * ratio) };
      this.#minimap.draw(field, held.toField(minimap.view), { ...style, activity, glows: false, gridWidth: 0, corner });
    }
    return true;
  }

  dispose(): void {
    this.#main.dispose();
    this.#minimap.dispose();
    this.#activities.dispose();
    this.activity = undefined;
  }

  /** A theme without trails shows single cells just as they are. */
  #showsHeat({ view, theme }: Frame): boolean {
    return theme.trails || blockFor(view, this.device) > 1;
  }

  #isFar(field: Field, view: View): boolean {
    return isFar(blockFor(view, this.device), activityBlockFor(field));
  }

  #activityFor(field: Field, frame: Frame): ActivityMap | undefined {
    const { view, minimap, hurried, time } = frame;
    const isShown = this.#showsHeat(frame);
    if (!isShown && (!minimap || isSmall(field))) {
      this.#activities.dropIfStale(field);
      return undefined;
    }
    // Where the whole field is a speck, a texel must not have to add up all of the map.
    const block = Math.max(activityBlockFor(field), blockFor(view, this.device) / LARGEST_BLOCK);
    const purpose = !isShown ? 'minimap' : hurried ? 'hurried' : this.#isFar(field, view) ? 'farView' : 'nearView';
    return this.#activities.use(field, block, time, REST[purpose]);
  }
}
