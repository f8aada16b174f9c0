import type { Board } from '../board/board.ts';
import { cellAt } from '../board/pointing.ts';
import type { Point } from '../life/rect.ts';

/** CSS pixels, beyond which a press has become a drag. */
const SLOP = 6;

/** Reports the cell under each click or tap. A drag is none, and nor is a touch that scrolls the page. */
export function watchPresses({ canvas, camera }: Board, report: (cell: Point) => void): void {
  let pressed: Point | undefined;
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY, button, isPrimary }) => {
    pressed = button === 0 && isPrimary ? { x: offsetX, y: offsetY } : undefined;
  });
  canvas.addEventListener('pointerup', ({ offsetX, offsetY }) => {
    if (pressed && Math.hypot(offsetX - pressed.x, offsetY - pressed.y) < SLOP) report(cellAt(camera, pressed));
    pressed = undefined;
  });
}
