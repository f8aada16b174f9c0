import { Cells } from '../../life/cells.ts';
import type { Rect, Size } from '../../life/rect.ts';

/** Every browser can make a canvas of this side. */
export const MAX_PHOTO_SIDE = 4096;
/** With more than this share of its pixels far from both its darkest and its lightest, an image is a photograph. */
const MIDTONE_SHARE = 0.25;

/** How light each pixel is, from 0 to 255. */
export interface Greys extends Size {
  readonly values: Float32Array;
}

/** How an image of many colours becomes cells. */
export interface Halftone {
  /** Whether the density of the cells follows the grey. Otherwise a cell lives on one side of `level`. */
  readonly dithers: boolean;
  /** The grey that lies between dead and alive. */
  readonly level: number;
  /** Whether light is alive. Otherwise dark is. */
  readonly inverts: boolean;
}

/** The largest size of an image's shape that fits some room, up to some times its own. */
export function sizeWithin(image: Size, room: Size, most = Infinity): Size {
  const scale = Math.min(room.width / image.width, room.height / image.height, most);
  return { width: Math.max(1, Math.round(image.width * scale)), height: Math.max(1, Math.round(image.height * scale)) };
}

/** Red, green, blue and alpha for a part of an image, at some size. */
export function pixelsOf(image: ImageBitmap, part: Rect, { width, height }: Size): Uint8ClampedArray {
  const pen = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, part.x, part.y, part.width, part.height, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height).data;
}

/** What is transparent shows black or white, whichever the rest stands out from. */
export function greysOf(image: ImageBitmap, size: Size): Greys {
  const pixels = pixelsOf(image, { x: 0, y: 0, width: image.width, height: image.height }, size);
  const values = new Float32Array(size.width * size.height);
  let lightness = 0;
  for (let at = 0; at < values.length; at++) {
    values[at] = 0.2126 * pixels[at * 4] + 0.7152 * pixels[at * 4 + 1] + 0.0722 * pixels[at * 4 + 2];
    lightness += (values[at] - 160) * pixels[at * 4 + 3];
  }
  const behind = lightness > 0 ? 0 : 255;
  for (let at = 0; at < values.length; at++) values[at] = behind + ((values[at] - behind) * pixels[at * 4 + 3]) / 255;
  return { ...size, values };
}

/** A logo is cut halfway between its darkest and its lightest, with the rarer side alive. A photograph is dithered, so as not to be its negative. */
export function usualHalftone({ values }: Greys, areCellsLight: boolean): Halftone {
  let [darkest, lightest] = [255, 0];
  for (const value of values) [darkest, lightest] = [Math.min(darkest, value), Math.max(lightest, value)];
  const level = Math.round((darkest + lightest) / 2);
  let [dark, midtones] = [0, 0];
  for (const value of values) {
    if (value < level) dark++;
    if (Math.abs(value - level) < (lightest - darkest) / 4) midtones++;
  }
  const dithers = midtones > values.length * MIDTONE_SHARE;
  return { level, dithers, inverts: dithers ? areCellsLight : dark > values.length / 2 };
}

/** Dithering is Floyd and Steinberg's: what a cell lacks of its grey is passed on to those not yet decided. */
export function cellsOfGreys({ values, width, height }: Greys, { dithers, level, inverts }: Halftone): Cells {
  const cells = new Cells();
  let [owed, owedBelow] = [0, 1].map(() => new Float32Array(width + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = values[y * width + x];
      // Black and white stay as they are, and the level becomes the middle grey.
      const grey = (value < level ? value / level / 2 : 1 - (255 - value) / Math.max(255 - level, 1) / 2) + owed[x + 1];
      const isLight = grey >= 0.5;
      if (isLight === inverts) cells.setRun(x, y, 1, 1);
      if (!dithers) continue;
      const error = (grey - Number(isLight)) / 16;
      owed[x + 2] += error * 7;
      owedBelow[x] += error * 3;
      owedBelow[x + 1] += error * 5;
      owedBelow[x + 2] += error;
    }
    [owed, owedBelow] = [owedBelow, owed.fill(0)];
  }
  return cells;
}
