import { attempt, dismiss, type Notice, notify } from './notices.ts';
import type { Session } from './session.ts';

/** Halts when the browser takes the GPU away, and replays the field when it gives it back. */
export function recoverFromLosses(session: Session): void {
  const { board } = session;
  let waiting: Notice | undefined;

  board.device.addEventListener('lost', () => {
    session.halt();
    waiting = notify({
      kind: 'warning',
      text: 'The browser has reset the GPU. Your field is safe, and returns when the GPU does. If that takes long, reload the page.',
    });
  });

  board.device.addEventListener('restored', async () => {
    const { simulation } = board;
    if (waiting) dismiss(waiting);
    if (!simulation) return;
    const label = `Replaying to generation ${simulation.generation.toLocaleString('en')} after a GPU reset`;
    await attempt(label, (options) => simulation.recover(options), 'Stop here');
    if (!simulation.world.field.exists) return;
    notify({ kind: 'info', text: `The field is back at generation ${simulation.generation.toLocaleString('en')}.` });
  });
}
