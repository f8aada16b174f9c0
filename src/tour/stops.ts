import type { Size } from '../life/rect.ts';
import type { CameraStop, SpeedStop, TourScene } from './scene.ts';

/** What a speed climbs toward on its way to `max`. A large field is flat out well before that. */
const NEARLY_MAX = 3000;
/** Under `auto`, light crosses this share of the field's shorter side during the scene. */
const AUTO_CROSSING = 0.42;
const LEAST_AUTO = 30;

/** The two stops around a share of a scene's time, and how far it is from the one to the other. */
export function legAt<Stop>(stops: readonly Stop[], share: number): { from: Stop; to: Stop; done: number } {
  const place = Math.min(share, 1) * (stops.length - 1);
  const index = Math.floor(place);
  return { from: stops[index], to: stops[index + 1] ?? stops[index], done: place - index };
}

/** It changes by the same factor in each second. */
export function speedAt({ speed, seconds }: TourScene, share: number, { width, height }: Size): number {
  const { from, to, done } = legAt(speed, share);
  if (from === 'max' && (to === 'max' || done === 0)) return Infinity;
  const side = Math.min(width, height);
  const auto = Math.max(LEAST_AUTO, side < Infinity ? (side * AUTO_CROSSING) / seconds : 0);
  const rateOf = (stop: SpeedStop): number => (stop === 'max' ? NEARLY_MAX : stop === 'auto' ? auto : stop);
  if (from === to && typeof from === 'number') return from;
  return Number((rateOf(from) * (rateOf(to) / rateOf(from)) ** done).toPrecision(2));
}

/** It eases out of each stop and into the next. `whole` is the zoom that shows the whole field. */
export function zoomAt(stops: readonly CameraStop[], share: number, whole: number): number {
  const { from, to, done } = legAt(stops, share);
  const [a, b] = [from, to].map((stop) => (stop === 'whole' ? whole : Math.max(stop, whole)));
  return a * (b / a) ** (done * done * (3 - 2 * done));
}
