import type { Point } from '../life/rect.ts';
import type { Board } from './board.ts';

/** What a tool does with one press, from the press to its release. Points are in CSS pixels. */
export interface Drag {
  move(to: Point): void;
  end?(): void;
  /** A second finger came down, so the press was the start of a pinch. */
  cancel?(): void;
  /** Under any other drag the camera stands still, unless the wheel is turned. */
  readonly movesCamera?: true;
}

export interface PointerTool {
  /** Without a drag, the press pans. */
  press(at: Point, event: PointerEvent): Drag | undefined;
  hover?(at: Point | undefined): void;
  /** While it is false the camera is left alone, and so are the wheel and the context menu. */
  mayMove?(): boolean;
}

const ZOOM_PER_WHEEL_PIXEL = 1.0025;
const PIXELS_PER_WHEEL_UNIT = [1, 33, 800];
/** A pinch on a trackpad arrives as small turns of the wheel with Ctrl held. */
const TRACKPAD_PINCH_GAIN = 4;

/** Pans and zooms a board by drag, wheel and pinch, and hands other presses to a tool. */
export function followPointer(board: Board, tool: PointerTool): void {
  const { canvas, camera } = board;
  const pointers = new Map<number, Point>();
  const mayMove = (): boolean => tool.mayMove?.() ?? true;
  let drag: Drag | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    // CSS may have scaled the canvas. Its own size is known only in whole pixels.
    const scale = (shown: number, own: number): number => (Math.abs(shown - own) < 1 ? 1 : own / shown);
    return {
      x: (clientX - left) * scale(width, canvas.clientWidth),
      y: (clientY - top) * scale(height, canvas.clientHeight),
    };
  };
  const grip = (): { centre: Point; spread: number } => {
    const [a, b = a] = pointers.values();
    return { centre: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    drag?.cancel?.();
    drag =
      pointers.size === 1 && event.button !== 1 && event.button !== 2 ? tool.press(pointOf(event), event) : undefined;
    camera.isHeld = drag !== undefined && !drag.movesCamera;
  });

  canvas.addEventListener('pointermove', (event) => {
    tool.hover?.(pointOf(event));
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    if (drag) {
      const samples = event.getCoalescedEvents?.() ?? [];
      for (const sample of samples.length > 0 ? samples : [event]) drag.move(pointOf(sample));
      return;
    }
    if (!mayMove()) return;
    const { centre, spread } = grip();
    camera.pan({ x: centre.x - before.centre.x, y: centre.y - before.centre.y });
    if (spread > 0 && before.spread > 0) camera.zoomBy(spread / before.spread, centre);
    camera.arrive();
    board.redraw();
  });

  const release = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId)) return;
    drag?.end?.();
    drag = undefined;
    camera.isHeld = false;
  };
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);
  canvas.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && tool.hover?.(undefined));
  canvas.addEventListener('contextmenu', (event) => mayMove() && event.preventDefault());

  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!mayMove()) return;
      event.preventDefault();
      const pixels = event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode] * (event.ctrlKey ? TRACKPAD_PINCH_GAIN : 1);
      camera.isHeld = false;
      camera.zoomBy(ZOOM_PER_WHEEL_PIXEL ** -pixels, pointOf(event));
      board.redraw();
    },
    { passive: false },
  );
}
