// The page's timers fire only on a tick of `standIn.timerTick` milliseconds, as on Windows on battery.
// `standIn.hide(true)` makes it a hidden tab: a tick of a second, and no animation frames.
{
  const { setTimeout: setRealTimeout, requestAnimationFrame: requestRealFrame } = window;
  const heldFrames = [];
  let hidden = false;
  standIn.timerTick = 0;
  standIn.timersFired = 0;

  window.setTimeout = (callback, delay = 0, ...values) => {
    const tick = hidden ? 1000 : standIn.timerTick;
    const now = performance.now();
    const due = tick ? Math.ceil((now + delay) / tick) * tick : now + delay;
    const fire = () => {
      standIn.timersFired++;
      callback(...values);
    };
    return setRealTimeout(fire, Math.ceil(due - now));
  };
  window.requestAnimationFrame = (callback) =>
    requestRealFrame((time) => (hidden ? heldFrames.push(callback) : callback(time)));
  Object.defineProperty(document, 'hidden', { get: () => hidden });
  Object.defineProperty(document, 'visibilityState', { get: () => (hidden ? 'hidden' : 'visible') });

  standIn.heldFrames = heldFrames;
  standIn.hide = (hides) => {
    hidden = hides;
    document.dispatchEvent(new Event('visibilitychange'));
    if (!hidden) for (const callback of heldFrames.splice(0)) requestRealFrame(callback);
  };
}
