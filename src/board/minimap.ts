import type { Minimap } from '../engine/picture.ts';
import { contains, type Rect } from '../life/rect.ts';
import type { Camera } from './camera.ts';
import { visibleCells } from './pointing.ts';

const MARGIN = 12;
const SHARE_OF_SCREEN = 0.22;
const LONGEST = 168;
const SHORTEST = 24;
/** On a smaller field nobody gets lost, and a minimap would only cover cells. */
const LEAST_FIELD = 128;

/** There is none while the screen shows most of the field anyway. */
export function minimapFor(camera: Camera, field: Rect | undefined): Minimap | undefined {
  if (!field || Math.max(field.width, field.height) < LEAST_FIELD) return undefined;
  const { screen, ratio, insets } = camera;
  const most = {
    x: field.x + field.width / 8,
    y: field.y + field.height / 8,
    width: field.width * 0.75,
    height: field.height * 0.75,
  };
  if (contains(visibleCells(camera), most)) return undefined;

  const zoom =
    Math.min(LONGEST, Math.min(screen.width, screen.height) * SHARE_OF_SCREEN) / Math.max(field.width, field.height);
  const [width, height] = [field.width, field.height].map((side) => Math.max(Math.round(side * zoom), SHORTEST));
  return {
    place: { x: Math.round(insets.left + MARGIN), y: Math.round(insets.top + MARGIN), width, height },
    view: {
      x: field.x + (field.width - width / zoom) / 2,
      y: field.y + (field.height - height / zoom) / 2,
      width: Math.round(width * ratio),
      height: Math.round(height * ratio),
      scale: zoom * ratio,
    },
  };
}
