import type { ThemeName } from '../../board/themes.ts';
import { centredOn, editsFor, turned } from '../../editor/clip.ts';
import { rleOf } from '../../editor/library.ts';
import type { Edit, Opening } from '../../engine/change.ts';
import { parsePattern } from '../../formats/read/parse.ts';
import { parseRule } from '../../formats/rules/rule-string.ts';
import type { Rect, Size } from '../../life/rect.ts';
import { randomSeed } from '../../life/soup.ts';

/** One scene of the tour. */
export interface Act {
  readonly caption: string;
  readonly theme: ThemeName;
  readonly speed: number;
  /** It ends sooner if it stagnates. */
  readonly seconds: number;
  readonly opening: Opening;
  /** Whether the camera pulls back from single cells to the whole field. */
  readonly zoomsOut?: true;
}

/** What the tour has to work with: the screen in CSS pixels, and the side of the largest field that runs smoothly. */
export interface Stage {
  readonly screen: Size;
  readonly largestSide: number;
}

function opening(ruleText: string, { width, height }: Size, edits: (field: Rect) => Edit[]): Opening {
  const start = { rule: parseRule(ruleText).rule, surface: { edges: 'torus', width, height }, generation: 0 } as const;
  return { start, edits: edits({ x: 0, y: 0, width, height }) };
}

/** The screen in cells of so many pixels, or of fewer where that would leave a side too short for the guns. */
function cellsOf({ screen: { width, height } }: Stage, pixels: number): Size {
  const zoom = Math.min(pixels, Math.min(width, height) / 160);
  return { width: Math.round(width / zoom), height: Math.round(height / zoom) };
}

function soup(density: number, share = 1): (field: Rect) => Edit[] {
  return (field) => {
    const [width, height] = [field.width, field.height].map((side) => Math.ceil(side * share));
    const area = { x: (field.width - width) >> 1, y: (field.height - height) >> 1, width, height };
    return [{ kind: 'soup', soup: { density, seed: randomSeed() }, area }];
  };
}

/** A gun near each corner, all firing inward. */
function crossfire({ width, height }: Rect): Edit[] {
  const gun = parsePattern(rleOf('Gosper glider gun'));
  return [0, 1, 2, 3].flatMap((corner) => {
    const [right, low] = [corner % 2 === 1, corner > 1];
    const jitter = (): number => Math.floor(Math.random() * 12);
    const inset = { x: Math.round(width * 0.18) + jitter(), y: 10 + jitter() };
    let clip = centredOn(gun, { x: right ? width - inset.x : inset.x, y: low ? height - inset.y : inset.y });
    if (right) clip = turned(clip, 'left-right');
    if (low) clip = turned(clip, 'top-bottom');
    return editsFor(clip);
  });
}

export const ACTS: readonly ((stage: Stage) => Act)[] = [
  (stage) => ({
    caption: 'Soup',
    theme: 'ember',
    speed: 30,
    seconds: 40,
    opening: opening('Life', cellsOf(stage, 4), soup(0.35)),
  }),
  (stage) => ({
    caption: 'Four Gosper guns',
    theme: 'aurora',
    speed: 60,
    seconds: 30,
    opening: opening('Life', cellsOf(stage, 4), crossfire),
  }),
  ({ largestSide: side }) => ({
    caption: `${Math.round(side ** 2 / 1e6)} million cells`,
    theme: 'ember',
    speed: 20,
    seconds: 50,
    zoomsOut: true,
    opening: opening('Life', { width: side, height: side }, soup(0.35)),
  }),
  (stage) => ({
    caption: 'Star Wars',
    theme: 'orchid',
    speed: 30,
    seconds: 30,
    opening: opening('Star Wars', cellsOf(stage, 3), soup(0.4, 0.7)),
  }),
  (stage) => ({
    caption: 'Day & Night',
    theme: 'aurora',
    speed: 30,
    seconds: 30,
    opening: opening('Day & Night', cellsOf(stage, 3), soup(0.5)),
  }),
  (stage) => ({
    caption: 'HighLife',
    theme: 'orchid',
    speed: 60,
    seconds: 30,
    opening: opening('HighLife', cellsOf(stage, 3), soup(0.35, 0.6)),
  }),
  (stage) => ({
    caption: 'Brian’s Brain',
    theme: 'aurora',
    speed: 30,
    seconds: 25,
    opening: opening("Brian's Brain", cellsOf(stage, 4), soup(0.3, 0.4)),
  }),
];
