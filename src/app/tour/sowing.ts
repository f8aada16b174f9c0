import { cellAt } from '../../board/pointing.ts';
import { line } from '../../editor/stroke.ts';
import type { Edit } from '../../engine/change.ts';
import { intersect, type Point, padded } from '../../life/rect.ts';
import { randomSeed } from '../../life/soup.ts';
import { extentOf } from '../../life/surface.ts';
import type { Session } from '../session.ts';

/** In CSS pixels. */
const FINGER_RADIUS = 18;
/** In cells. Any less soup mostly dies at once. */
const LEAST_RADIUS = 5;
const DENSITY = 0.45;
/** Rectangles of these shares of the radius, across and down, make up a disc. */
const DISC = [
  [1, 0.4],
  [0.75, 0.75],
  [0.4, 1],
];
/** A slow GPU must not fall ever further behind a finger. */
const MOST_WAITING = 24;

/** In the demo, every finger scatters soup where it goes, and none moves the camera. It is nobody's work, so is not saved. */
export function sowOnTouch(session: Session): void {
  const { canvas, camera } = session.board;
  /** Where each last sowed. */
  const fingers = new Map<number, Point>();
  let waiting: Point[] = [];

  function discAt(cell: Point): Edit[] {
    const radius = Math.max(LEAST_RADIUS, FINGER_RADIUS / camera.pose.zoom);
    const soup = { density: DENSITY, seed: randomSeed() };
    return DISC.flatMap(([across, down]) => {
      const box = padded({ ...cell, width: 1, height: 1 }, Math.round(radius * across), Math.round(radius * down));
      const area = intersect(box, extentOf(session.run.setup.surface));
      return area ? [{ kind: 'soup', soup, area } as const] : [];
    });
  }

  function sow(points: Point[]): void {
    const isAsked = waiting.length > 0;
    waiting = [...waiting, ...points.map((point) => cellAt(camera, point))].slice(-MOST_WAITING);
    if (isAsked) return;
    // It fails only if the scene ends first, or its field cannot grow, and a passer-by needs no message about that.
    session.run.change(async () => ({ edits: waiting.splice(0).flatMap(discAt) })).catch(() => (waiting = []));
  }

  function follow(event: PointerEvent): void {
    const at = { x: event.clientX, y: event.clientY };
    const last = fingers.get(event.pointerId);
    const points = last ? line(last, at).filter((_, step) => step > 0 && step % FINGER_RADIUS === 0) : [at];
    if (points.length === 0) return;
    fingers.set(event.pointerId, points[points.length - 1]);
    sow(points);
  }

  const isOnDemo = ({ target }: Event): boolean => target === canvas && session.face.peek() === 'demo';
  const press = (event: PointerEvent): void => {
    if (!isOnDemo(event)) return;
    event.stopPropagation();
    follow(event);
  };
  // Ahead of the canvas's own listeners, which would pan, and behind the window's.
  document.addEventListener('pointerdown', press, { capture: true });
  document.addEventListener('pointermove', (event) => isOnDemo(event) && fingers.has(event.pointerId) && follow(event));
  for (const name of ['pointerup', 'pointercancel'] as const) {
    window.addEventListener(name, ({ pointerId }) => fingers.delete(pointerId));
  }
}
