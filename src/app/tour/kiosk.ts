import { prefersStillness } from '../../board/stillness.ts';
import type { Session } from '../session.ts';
import { reopenNamed } from '../start.ts';
import { sowOnTouch } from './sowing.ts';
import { tourOf } from './tour.ts';

const IDLE_MS = 60_000;

/** For a screen that is left in public: a minute after a visitor has left, it shows again what it was set up to. */
export function runAsKiosk(session: Session): void {
  const tour = tourOf(session);
  let timer: number | undefined;
  let isDisturbed = false;

  async function recover(): Promise<void> {
    if (!isDisturbed && session.board.camera.framing) return;
    const halted = prefersStillness();
    session.requests.cancel();
    session.panel.value = undefined;
    if (!halted) session.face.value = 'demo';
    const isNamed = !tour.isFromFile && (await reopenNamed(session));
    if (!isNamed) await tour.start(undefined, { halted });
    isDisturbed = false;
  }
  const waitAfresh = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(recover, IDLE_MS);
  };
  // On the way down, since the demo's own listeners keep some of these to themselves.
  const first = { capture: true, passive: true };
  for (const name of ['pointermove', 'wheel']) window.addEventListener(name, waitAfresh, first);
  for (const name of ['pointerdown', 'keydown', 'drop']) {
    const note = (): void => {
      // What is sown in a scene of the tour ends with that scene.
      isDisturbed ||= name !== 'pointerdown' || !session.touring.peek();
      waitAfresh();
    };
    window.addEventListener(name, note, first);
  }
  // A halt needs no input: the GPU may have been reset.
  let wasDemo = false;
  session.face.subscribe((face) => {
    if (wasDemo) {
      isDisturbed = true;
      waitAfresh();
    }
    wasDemo = face === 'demo';
  });
  sowOnTouch(session);
}
