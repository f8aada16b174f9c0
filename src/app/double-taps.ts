/** Two presses are one gesture if they are this close in time, and in CSS pixels. */
const DOUBLE_TAP = { ms: 500, mouse: 5, finger: 40 };
const CONTROLS = 'button, input, select, textarea, label, a, canvas, dialog';
/** All that a press may go on to cause. A slider follows the touch and the mouse events, not the pointer's. */
const CONSEQUENCES = ['touchstart', 'mousedown', 'pointerup', 'touchend', 'mouseup', 'click', 'dblclick'];

interface Press {
  readonly x: number;
  readonly y: number;
  readonly control: Element | undefined;
  endedAt: number;
}

function controlOf(target: EventTarget | null): Element | undefined {
  return (target instanceof Element && target.closest(CONTROLS)) || undefined;
}

/** If the first press of a double click or tap changes what lies under it, the rest of that gesture is ignored. */
export function guardAgainstDoubleTaps(): void {
  let last: Press | undefined;
  let isIgnoring = false;

  const hasChanged = ({ x, y, control }: Press): boolean => controlOf(document.elementFromPoint(x, y)) !== control;
  const isNear = ({ x, y }: Press, { clientX, clientY, pointerType }: PointerEvent): boolean =>
    Math.hypot(clientX - x, clientY - y) <= (pointerType === 'mouse' ? DOUBLE_TAP.mouse : DOUBLE_TAP.finger);
  const swallow = (event: Event): void => {
    if (event.cancelable) event.preventDefault();
    event.stopImmediatePropagation();
  };

  function onPress(event: PointerEvent): void {
    const { clientX: x, clientY: y, timeStamp, target } = event;
    isIgnoring =
      last !== undefined && timeStamp - last.endedAt < DOUBLE_TAP.ms && isNear(last, event) && hasChanged(last);
    if (isIgnoring) swallow(event);
    else last = { x, y, control: controlOf(target), endedAt: timeStamp };
  }

  function onConsequence(event: Event): void {
    // A click that a key or a script makes has no count.
    if (!last || (event.type === 'click' && (event as MouseEvent).detail === 0)) return;
    if (event.type === 'pointerup' && !isIgnoring) last.endedAt = event.timeStamp;
    // A finger's click goes to whatever is there once it has lifted, which may be what a closed dialog had covered.
    const isOrphan = event.type === 'click' && last.control?.isConnected === false;
    if (isIgnoring || isOrphan) swallow(event);
  }

  const first = { capture: true, passive: false };
  window.addEventListener('pointerdown', onPress, first);
  for (const name of CONSEQUENCES) window.addEventListener(name, onConsequence, first);
  // Moving the mouse away, or pressing a key, ends the gesture.
  const end = (): void => {
    last = undefined;
  };
  window.addEventListener(
    'pointermove',
    (event) => last && event.buttons === 0 && !isNear(last, event) && end(),
    first,
  );
  window.addEventListener('keydown', end, first);
}
