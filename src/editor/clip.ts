import type { Edit } from '../engine/change.ts';
import { Cells } from '../life/cells.ts';
import { clamp } from '../life/clamp.ts';
import type { Point, Rect, Size } from '../life/rect.ts';
import { EMPTY } from '../life/soup.ts';
import type { Surface } from '../life/surface.ts';
import { expanded, type PatternCells } from '../life/tree.ts';

/** Cells that are off the field, on their way to a place on it. */
export interface Clip extends Rect {
  readonly cells: PatternCells;
}

export type Turn = 'clockwise' | 'anticlockwise' | 'left-right' | 'top-bottom';

const TURNS: Record<Turn, (x: number, y: number, size: Size) => [number, number]> = {
  clockwise: (x, y, { height }) => [height - 1 - y, x],
  anticlockwise: (x, y, { width }) => [y, width - 1 - x],
  'left-right': (x, y, { width }) => [width - 1 - x, y],
  'top-bottom': (x, y, { height }) => [x, height - 1 - y],
};

/** Turns or flips a clip about its middle. Four turns bring it back to where it was. */
export function turned(clip: Clip, turn: Turn): Clip {
  const cells = new Cells();
  expanded(clip.cells).forEachRun((x, y, length, state) => {
    for (let at = x; at < x + length; at++) cells.setRun(...TURNS[turn](at, y, clip), 1, state);
  });
  if (turn === 'left-right' || turn === 'top-bottom') return { ...clip, cells };
  const overhang = Math.trunc((clip.width - clip.height) / 2);
  return { cells, x: clip.x + overhang, y: clip.y - overhang, width: clip.height, height: clip.width };
}

export function centredOn(clip: Omit<Clip, 'x' | 'y'>, { x, y }: Point): Clip {
  const { cells, width, height } = clip;
  return { cells, width, height, x: x - Math.floor(width / 2), y: y - Math.floor(height / 2) };
}

/** Sets a clip down. If it was lifted from somewhere, that place is cleared first. */
export function editsFor({ cells, x, y }: Clip, liftedFrom?: Rect): Edit[] {
  const stamp: Edit = { kind: 'stamp', cells, position: { x, y } };
  return liftedFrom ? [{ kind: 'soup', soup: EMPTY, area: liftedFrom }, stamp] : [stamp];
}

/** Moves a clip as little as it takes to lie within a surface, along each axis on which it can. */
export function keptInside(clip: Clip, { width, height }: Surface): Clip {
  const along = (at: number, side: number, length: number): number =>
    length < Infinity && side <= length ? clamp(at, 0, length - side) : at;
  return { ...clip, x: along(clip.x, clip.width, width), y: along(clip.y, clip.height, height) };
}
