import { GIFEncoder } from 'gifenc';
import type { CellReader } from '../engine/engine.ts';
import type { Palette } from '../engine/picture.ts';
import { readStates } from '../engine/reading.ts';
import { LifeError } from '../life/error.ts';
import type { Period } from '../life/period.ts';
import { type ProgressOptions, stageOf } from '../life/progress.ts';
import { between, intersect, type Point, type Rect, translate, union } from '../life/rect.ts';
import { extentOf } from '../life/surface.ts';
import type { Run } from '../run/run.ts';
import { stateColours } from './colours.ts';

export interface Animation {
  readonly file: Blob;
  readonly frames: number;
  /** Whether the last frame leads into the first. */
  readonly seamless: boolean;
}

const LONGEST_LOOP = 500;
const FRAMES_WITHOUT_LOOP = 100;
const IDEAL_SIDE = 480;
const LARGEST_SIDE = 2048;
const LARGEST_SCALE = 16;
const MARGIN = 2;

/** One period of a pattern that repeats, following it if it flies. Otherwise the next generations of what is in view. */
export function fieldGif(run: Run, visible: Rect, palette: Palette, options: ProgressOptions): Promise<Animation> {
  return run.inspect(options.signal, async (field, signal) => {
    const found = await field.findCycle(LONGEST_LOOP, stageOf(options, 0, 0.4));
    const loop =
      found && found.period <= LONGEST_LOOP && found.since <= run.generation + LONGEST_LOOP ? found : undefined;
    const { period: frames, dx, dy } = loop ?? { period: FRAMES_WITHOUT_LOOP, dx: 0, dy: 0 };
    const first = Math.max(run.generation, loop?.since ?? 0);

    return field.withCopy(async (copy, goTo) => {
      const goToFrame = (frame: number): Promise<void> => goTo(first + frame);
      const swept = loop && (await sweptArea(copy, loop, goToFrame));
      const area = (swept && fitsGif(swept) ? swept : intersect(visible, extentOf(copy.setup.surface))) ?? visible;
      if (!fitsGif(area))
        throw new LifeError('too-large', `A GIF may show at most ${LARGEST_SIDE} cells a side. Zoom in first.`);
      const scale = Math.max(1, Math.min(LARGEST_SCALE, Math.floor(IDEAL_SIDE / Math.max(area.width, area.height))));

      const encoder = GIFEncoder();
      const colours = stateColours(palette, copy.setup.rule.states);
      for (let frame = 0; frame < frames; frame++) {
        await goToFrame(frame);
        const flown = { x: Math.round((dx * scale * frame) / frames), y: Math.round((dy * scale * frame) / frames) };
        const pixels = await render(copy, area, scale, flown);
        encoder.writeFrame(pixels, area.width * scale, area.height * scale, {
          palette: frame === 0 ? colours : undefined,
          delay: frames <= 8 ? 200 : 60,
        });
        signal.throwIfAborted();
        stageOf(options, 0.4, 1).onProgress?.((frame + 1) / frames);
      }
      encoder.finish();
      return { file: new Blob([encoder.bytes()], { type: 'image/gif' }), frames, seamless: loop !== undefined };
    });
  });
}

function fitsGif({ width, height }: Rect): boolean {
  return Math.max(width, height) <= LARGEST_SIDE;
}

/** What a pattern covers in a period, as seen by a camera that flies with it. */
async function sweptArea(
  copy: CellReader,
  { period, dx, dy }: Period,
  goToFrame: (frame: number) => Promise<void>,
): Promise<Rect | undefined> {
  let swept: Rect | undefined;
  for (let frame = 0; frame < period; frame++) {
    await goToFrame(frame);
    const { bounds } = await copy.measure();
    if (bounds) swept = union(swept, translate(bounds, { x: (-dx * frame) / period, y: (-dy * frame) / period }));
  }
  if (!swept) return undefined;
  const { x, y, width, height } = swept;
  const area = between(
    Math.floor(x) - MARGIN,
    Math.floor(y) - MARGIN,
    Math.ceil(x + width) + MARGIN,
    Math.ceil(y + height) + MARGIN,
  );
  return intersect(area, extentOf(copy.setup.surface));
}

/** A state a pixel, of an area that has moved on by some pixels. On a torus it may have moved over the seam. */
async function render(field: CellReader, area: Rect, scale: number, flown: Point): Promise<Uint8Array> {
  const cells = {
    x: area.x + Math.floor(flown.x / scale),
    y: area.y + Math.floor(flown.y / scale),
    width: area.width + 1,
    height: area.height + 1,
  };
  const states = new Uint8Array(cells.width * cells.height);
  const laps = (length: number, moved: number): number[] =>
    length === Infinity || moved === 0 ? [0] : [-length, 0, length];
  for (const x of laps(field.setup.surface.width, flown.x)) {
    for (const y of laps(field.setup.surface.height, flown.y)) {
      const part = await readStates(field, translate(cells, { x, y }));
      for (let index = 0; index < states.length; index++) states[index] |= part[index];
    }
  }
  const [width, height] = [area.width * scale, area.height * scale];
  const [left, top] = [flown.x, flown.y].map((moved) => moved - Math.floor(moved / scale) * scale);
  return new Uint8Array(width * height).map(
    (_, index) =>
      states[
        Math.floor((top + Math.floor(index / width)) / scale) * cells.width +
          Math.floor((left + (index % width)) / scale)
      ],
  );
}
