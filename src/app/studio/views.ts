import type { Pose } from '../../board/camera.ts';
import type { Session } from '../session.ts';

/** When undo, redo or a rewind brings back an earlier field, the view goes back to how that field was last seen. */
export function rememberViews(session: Session): void {
  const { board } = session;
  const views = new WeakMap<object, Map<string, Pose>>();
  let shown: { opening?: object; surface?: string } = {};
  board.addEventListener('frame', () => {
    const { opening } = session;
    const surface = JSON.stringify(session.simulation.world.surface);
    const ofRun = views.get(opening) ?? new Map<string, Pose>();
    const remembered = shown.opening === opening && shown.surface === surface ? undefined : ofRun.get(surface);
    if (remembered) {
      board.camera.moveTo(remembered);
      board.camera.arrive();
      board.redraw();
    }
    views.set(opening, ofRun.set(surface, board.camera.goal));
    shown = { opening, surface };
  });
}
