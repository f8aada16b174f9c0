import { notify } from './notices.ts';
import type { Session } from './session.ts';
import { tourOf } from './tour/tour.ts';

/** A page that is never reloaded, as in a kiosk, must look for a new version itself. */
const CHECK_MS = 3_600_000;

/** Has a service worker keep the built site. The development server and the command serve it without a manifest. */
export function keepOffline(session: Session): void {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (!workers || !document.querySelector('link[rel=manifest]')) return;
  let isKept = workers.controller !== null;
  workers.addEventListener('controllerchange', () => {
    // Another tab has taken up a new version, and the files of this one are gone.
    if (isKept) offer(session, () => location.reload());
    isKept = true;
  });
  // The page works all the same where the browser refuses, or the network is away.
  workers.register('sw.js').then((registration) => registration && watchForVersions(session, registration), ignore);
}

function ignore(): void {}

/** A new version waits until the page reloads for it, since the page may still need files of the old one. */
function watchForVersions(session: Session, registration: ServiceWorkerRegistration): void {
  const takeUp = (): void => {
    if (!registration.waiting) location.reload();
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    registration.waiting?.postMessage({ type: 'SKIP_WAITING' });
  };
  const watch = (): void =>
    registration.installing?.addEventListener(
      'statechange',
      () => registration.waiting && registration.active && offer(session, takeUp),
    );
  // One that is waiting already came in during the last visit, and this one has only just begun.
  if (registration.waiting && registration.active) takeUp();
  watch();
  registration.addEventListener('updatefound', watch);
  setInterval(() => registration.update().catch(ignore), CHECK_MS);
}

function offer(session: Session, takeUp: () => void): void {
  if (!session.settings.kiosk) {
    const action = { label: 'Reload', run: takeUp };
    notify({ kind: 'info', text: 'A new version of Bitglider is ready.', action, outlastsField: true });
    return;
  }
  // Nobody is there to ask. It waits for a change of scene, and for a time when a reload would cost nothing.
  const shown = session.work.peek();
  session.work.subscribe((work) => {
    if (work !== shown && work?.isOnTour && !document.fullscreenElement && !tourOf(session).isFromFile) takeUp();
  });
}
