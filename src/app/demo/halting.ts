import type { Session } from '../session.ts';

const LEFT_ALONE = new Set([
  'Shift',
  'Control',
  'Alt',
  'AltGraph',
  'Meta',
  'OS',
  'CapsLock',
  'NumLock',
  'Fn',
  'F5',
  'F11',
  'F12',
]);

/** In the demo any key halts, and does nothing else. So does leaving fullscreen, since Esc then sends no key. */
export function haltOnAnyKey(session: Session): void {
  let haltingKey: string | undefined;
  const onKey = (event: KeyboardEvent): void => {
    const isHeldDown = event.repeat && event.code === haltingKey;
    if (!event.repeat) haltingKey = undefined;
    if (session.face.peek() !== 'demo' && !isHeldDown) return;
    if (LEFT_ALONE.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    haltingKey = event.code;
    session.halt();
  };
  window.addEventListener('keydown', onKey, { capture: true });
  document.addEventListener('fullscreenchange', () => {
    if (!document.fullscreenElement && session.face.peek() === 'demo') session.halt();
  });
}
