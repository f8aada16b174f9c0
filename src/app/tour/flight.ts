import type { Board } from '../../board/board.ts';
import { visibleCells } from '../../board/pointing.ts';
import { clamp } from '../../life/clamp.ts';
import { type Point, padded, type Rect } from '../../life/rect.ts';
import type { CameraStop } from '../../tour/scene.ts';
import { legAt, zoomAt } from '../../tour/stops.ts';

const LOOK_EVERY_MS = 1500;
/** How long the camera takes to swing most of the way to a new goal. */
const SWING_MS = 2000;

/** Takes the camera through a scene's stops. On the way in it heads for wherever the most is happening. */
export class Flight {
  #centre: Point;
  #goal: Point | undefined;
  #sinceLookMs = Infinity;

  /** With `fills`, the field is shaped like the screen, and is cut off rather than shown between bars. */
  constructor(
    readonly board: Board,
    readonly field: Rect,
    readonly stops: readonly CameraStop[],
    readonly fills: boolean,
  ) {
    this.#centre = { x: field.width / 2, y: field.height / 2 };
  }

  /** Puts the camera where it should be at a share of the scene's time, some milliseconds after the last call. */
  fly(share: number, milliseconds: number): void {
    const { board, field, stops } = this;
    const { camera } = board;
    const { width, height } = camera.screen;
    const whole = (this.fills ? Math.max : Math.min)(width / field.width, height / field.height);
    const zoom = zoomAt(stops, share, whole);
    const view = { width: width / zoom, height: height / zoom };
    const { from, to } = legAt(stops, share);
    const isClosingIn = to !== 'whole' && (from === 'whole' || to > from);
    if (isClosingIn) this.#lookAround(Math.min(view.width, view.height) / 4, milliseconds);

    const swing = 1 - Math.exp(-milliseconds / SWING_MS);
    const goal = this.#goal ?? this.#centre;
    const along = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
      const half = Math.min(view[side], field[side]) / 2;
      return clamp(this.#centre[axis] + (goal[axis] - this.#centre[axis]) * swing, half, field[side] - half);
    };
    this.#centre = { x: along('x', 'width'), y: along('y', 'height') };
    const wholeField = { area: field, coversUpTo: this.fills ? Infinity : 0 };
    camera.frame(zoom === whole ? wholeField : { area: { ...this.#centre, width: 0, height: 0 }, zoom });
    camera.arrive();
    board.drift();
  }

  /** The fires move on during the flight, so it looks again and again, ever nearer to where it was heading. */
  #lookAround(reach: number, milliseconds: number): void {
    this.#sinceLookMs += milliseconds;
    if (this.#sinceLookMs < LOOK_EVERY_MS) return;
    this.#sinceLookMs = 0;
    const area = this.#goal ? padded({ ...this.#goal, width: 0, height: 0 }, reach) : visibleCells(this.board.camera);
    this.board.painter.busiestPlace(area).then(
      (place) => (this.#goal = place ?? this.#goal),
      // The GPU was lost, which halts the tour.
      () => {},
    );
  }
}
