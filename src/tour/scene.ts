import type { ThemeName } from '../board/themes.ts';
import type { Pattern } from '../life/pattern.ts';
import type { Rule } from '../life/rule.ts';
import type { Surface } from '../life/surface.ts';

/** Generations a second. `auto` grows with the field, so that a scene gets as far on any device. */
export type SpeedStop = number | 'max' | 'auto';
/** CSS pixels a cell. */
export type CameraStop = number | 'whole';

/** One scene of a tour, before it is fitted to a screen and a GPU. docs/tours.md describes each part. */
export interface TourScene {
  readonly title?: string;
  readonly caption?: string;
  readonly pattern?: Pattern;
  readonly corners: boolean;
  readonly text?: string;
  /** The bytes of its file. */
  readonly image?: Uint8Array;
  readonly soup?: number;
  readonly cover: number | readonly [across: number, down: number];
  readonly fractal: number;
  readonly rule: Rule;
  /** A number is the CSS pixels that a cell takes on a field that fills the screen. */
  readonly size: Surface | number | 'screen' | 'largest';
  readonly theme: ThemeName;
  readonly seconds: number;
  readonly hold: number;
  /** The stops of the speed and of the camera lie evenly over the scene's time. */
  readonly speed: readonly SpeedStop[];
  readonly camera: readonly CameraStop[] | 'follow';
  readonly counter: boolean;
}
