/** A timer of 1 ms that takes this long was held back, as in a frame that is out of sight. */
const HELD_BACK_MS = 500;
const WORKER_SOURCE = 'onmessage = () => setTimeout(() => postMessage(0), 1);';

let pause: { ended: Promise<void>; end(): void } | undefined;
let timersAreHeldBack = false;

/**
 * Waits about a millisecond, also in a hidden tab, where the page's own timers fire only once a second.
 * Everything that waits meanwhile shares the one pause.
 */
export function shortPause(): Promise<void> {
  if (!pause) {
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    pause = { ended, end };
    setPageTimer();
    if (timersAreHeldBack || globalThis.document?.hidden) setWorkerTimer();
  }
  return pause.ended;
}

/** A way to end the pause, which is set up on first use and never runs twice at once. */
function alarm(setUp: (ring: () => void) => () => void): () => void {
  let set: (() => void) | undefined;
  let isSet = false;
  return () => {
    set ??= setUp(() => {
      isSet = false;
      pause?.end();
      pause = undefined;
    });
    if (!isSet) set();
    isSet = true;
  };
}

/** Gives a function that has `receive` called in a task of its own, as soon as may be. */
function messenger(receive: () => void): () => void {
  const channel = new MessageChannel();
  channel.port1.onmessage = receive;
  return () => channel.port2.postMessage(0);
}

// A timer set from within other timers is held to 4 ms, which would leave the GPU idle, so it is set from a message.
const setPageTimer = alarm((ring) =>
  messenger(() => {
    const start = performance.now();
    setTimeout(() => {
      timersAreHeldBack = performance.now() - start > HELD_BACK_MS;
      ring();
    }, 1);
  }),
);

// Where a page's content policy forbids the worker, bare messages serve. They keep a core busy.
const setWorkerTimer = alarm((ring) => {
  const ringSoon = messenger(ring);
  let worker: Worker | undefined;
  try {
    worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' })));
    worker.onmessage = ring;
    worker.onerror = () => {
      worker = undefined;
      ring();
    };
  } catch {
    // Some browsers throw, and others send the error event.
  }
  return () => (worker ? worker.postMessage(0) : ringSoon());
});
