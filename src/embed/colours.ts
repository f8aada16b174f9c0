import type { Theme } from '../board/themes.ts';
import type { Palette } from '../engine/picture.ts';

/** For each custom property: the property of the probe that takes its value, and the colours that it sets. */
const ROLES: Record<string, [probed: string, ...(keyof Palette)[]]> = {
  background: ['top', 'dead', 'trail'],
  alive: ['right', 'alive', 'fresh', 'glow'],
  trail: ['bottom', 'trail', 'glow'],
  dying: ['left', 'dying', 'spent'],
};

let swatch: CanvasRenderingContext2D | undefined;

/** A theme with the colours that CSS gives an element. `probe` is styled by `element.css`, which resolves them. */
export function withCssColours(theme: Theme, probe: Element): Theme {
  const style = getComputedStyle(probe);
  const palette = { ...theme.palette };
  let isClear = false;
  for (const [name, [side, ...roles]] of Object.entries(ROLES)) {
    if (!style.getPropertyValue(`--bit-glider-${name}`)) continue;
    const [red, green, blue, alpha] = channelsOf(style.getPropertyValue(`border-${side}-color`));
    for (const role of roles) palette[role] = (red << 16) | (green << 8) | blue;
    isClear ||= name === 'background' && alpha < 255;
  }
  if (isClear) {
    // The colour that is taken out must be far from that of live cells.
    const { dead, trail, alive } = palette;
    palette.dead = alive & 0x808080 ? 0 : 0xffffff;
    if (trail === dead) palette.trail = palette.dead;
  }
  return { ...theme, palette, isClear };
}

/** A canvas understands every way of writing a colour. */
function channelsOf(colour: string): Uint8ClampedArray {
  swatch ??= document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  swatch.fillStyle = colour;
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillRect(0, 0, 1, 1);
  return swatch.getImageData(0, 0, 1, 1).data;
}
