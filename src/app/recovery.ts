import { dismiss, type Notice, notify } from './notices.ts';
import type { Session } from './session.ts';
import { whole } from './words.ts';
/** Halts when the browser takes the GPU away, and replays the field when it gives it back. */
export function recoverFromLosses(session: Session): void {
  const { gpu } = session.board;
  let waiting: Notice | undefined;

  gpu.on('lost', () => {
    // A job that waited for the GPU would make the replay itself, with no way to stop it early.
    session.requests.cancel('travel');
    session.halt();
    waiting = notify({
      kind: 'warning',
      text: 'The browser has reset the GPU. Your field is safe, and returns when the GPU does. If that takes long, reload the page.',
    });
  });

  gpu.on('restored', async () => {
    const run = session.work.peek()?.run;
    if (waiting) dismiss(waiting);
    if (!run) return;
    const label = `Replaying to generation ${whole(run.generation)} after a GPU reset`;
    await session.requests.make(label, (options) => run.recover(options), undefined, 'Stop here');
    if (run.hasCells) notify({ kind: 'info', text: `The field is back at generation ${whole(run.generation)}.` });
  });
}
