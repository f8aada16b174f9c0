import type { Session } from '../session.ts';
import { sowOnTouch } from './sowing.ts';
import { tourOf } from './tour.ts';

const IDLE_MS = 60_000;

/** For a screen that is left in public: whatever a visitor has done, the tour is back a minute after they have left. */
export function runAsKiosk(session: Session): void {
  let timer: number | undefined;
  const returnToTour = (): void => {
    const isUndisturbed = session.touring.peek() && session.face.peek() === 'demo' && session.board.camera.framing;
    if (isUndisturbed) return;
    session.panel.value = undefined;
    tourOf(session).start();
  };
  const waitAfresh = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(returnToTour, IDLE_MS);
  };
  // On the way down, since the demo's own listeners keep some of these to themselves.
  for (const name of ['pointerdown', 'pointermove', 'keydown', 'wheel', 'drop']) {
    window.addEventListener(name, waitAfresh, { capture: true, passive: true });
  }
  // A halt needs no input: the GPU may have been reset.
  let wasDemo = false;
  session.face.subscribe((face) => {
    if (wasDemo) waitAfresh();
    wasDemo = face === 'demo';
  });
  sowOnTouch(session);
}
