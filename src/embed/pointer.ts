import type { Board } from '../board/board.ts';
import { type Drag, followPointer } from '../board/gestures.ts';
import { cellAt } from '../board/pointing.ts';
import { LEAST_DRAWING_ZOOM, Stroke } from '../editor/stroke.ts';
import { extentOf } from '../life/surface.ts';
import type { Run } from '../run/run.ts';

/** What the pointer needs of an element. */
export interface Pointed {
  readonly host: Element;
  readonly run: Run | undefined;
  use(work: (run: Run) => Promise<unknown>): void;
}

/** Draws on a board, and pans and zooms it, for as long as its element has the attributes that ask for that. */
export function heedPointer(board: Board, element: Pointed): void {
  const { camera } = board;
  followPointer(board, {
    mayMove: () => element.host.hasAttribute('pannable'),
    press(at): Drag | undefined {
      const { host, run } = element;
      if (!run || !host.hasAttribute('drawable') || camera.pose.zoom < LEAST_DRAWING_ZOOM) return undefined;
      // A view that followed the pattern would move under the pen.
      if (camera.framing?.follows) camera.moveTo(camera.pose);
      const stroke = new Stroke(extentOf(run.setup.surface), run.isRunning ? false : undefined, (plan) =>
        element.use((present) => (present === run ? run.change(plan) : Promise.resolve())),
      );
      const first = cellAt(camera, at);
      // A finger may be the first of a pinch, so the first cell waits until it moves on or lifts.
      let hasBegun = false;
      const move = (cell = first): void => {
        if (!hasBegun) stroke.to(first);
        hasBegun = true;
        stroke.to(cell);
      };
      return {
        move(to): void {
          const cell = cellAt(camera, to);
          if (hasBegun || cell.x !== first.x || cell.y !== first.y) move(cell);
        },
        end: () => hasBegun || move(),
      };
    },
  });
}
