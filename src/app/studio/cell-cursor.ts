import { boxOf } from '../../board/pointing.ts';
import { unit } from '../../editor/stroke.ts';
import { contains, type Point, translate } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import type { Studio } from './studio.ts';

const PAN_PIXELS = 80;
/** CSS pixels a cell, below which the cursor could not be seen. */
const LEAST_ZOOM = 8;

export function toggleCursor(studio: Studio): void {
  const { session, cursor, middle } = studio;
  const { board } = session;
  const { x, y, width, height } = extentOf(session.run.setup.surface);
  if (cursor.peek()) {
    cursor.value = undefined;
    return;
  }
  const cell = {
    x: Math.min(Math.max(middle.x, x), x + width - 1),
    y: Math.min(Math.max(middle.y, y), y + height - 1),
  };
  cursor.value = cell;
  if (board.camera.goal.zoom < LEAST_ZOOM) session.frame({ area: unit(cell), zoom: 2 * LEAST_ZOOM });
  board.canvas.focus();
}

/** An arrow moves what is floating, or else the cell cursor, or else the view. With Shift the cursor selects. */
export function arrow(studio: Studio, by: Point, selects: boolean): void {
  const { session, selection, cursor } = studio;
  const { camera } = session.board;
  const from = cursor.peek();
  if (selection.floating.peek()) selection.moveFloating((clip) => translate(clip, by));
  else if (!from) camera.pan({ x: -by.x * PAN_PIXELS, y: -by.y * PAN_PIXELS });
  else {
    const to = { x: from.x + by.x, y: from.y + by.y };
    if (!contains(extentOf(session.run.setup.surface), unit(to))) return;
    if (selects) selection.stretch(from, to);
    cursor.value = to;

    const { screen, insets } = camera;
    const free = {
      x: insets.left,
      y: insets.top,
      width: screen.width - insets.left - insets.right,
      height: screen.height - insets.top - insets.bottom,
    };
    if (!contains(free, boxOf(camera, to))) camera.frame({ area: unit(to), zoom: camera.goal.zoom });
  }
  session.board.redraw();
}
