import { padded, type Rect } from '../life/rect.ts';
import { type Surface, wholeOf } from '../life/surface.ts';
import type { Framing } from './camera.ts';

const LEAST_ROOM = 12;
const CLOSEST = 24;

/** A pattern with some room round it. */
export function framePattern(bounds: Rect | undefined, surface: Surface): Framing {
  const whole = wholeOf(surface);
  if (!bounds) return whole ? { area: whole } : { area: { x: -32, y: -32, width: 64, height: 64 } };
  const [dx, dy] = [bounds.width, bounds.height].map((side) => Math.max(LEAST_ROOM, side / 10));
  const area = padded(bounds, dx, dy);
  return whole && (area.width >= whole.width || area.height >= whole.height)
    ? { area: whole }
    : { area, maxZoom: CLOSEST };
}

/** A bounded field whole, and on an endless one the pattern. */
export function frameField(bounds: Rect | undefined, surface: Surface): Framing {
  return framePattern(wholeOf(surface) ? undefined : bounds, surface);
}

/** CSS pixels a cell. */
const FINGER_ZOOM = 28;

/** On a touch screen, with cells large enough to hit. */
export function forFingers(framing: Framing): Framing {
  return matchMedia('(pointer: coarse)').matches ? { ...framing, zoom: FINGER_ZOOM } : framing;
}
