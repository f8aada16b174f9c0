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
    if (isKept) offerNewVersion(session);
    isKept = true;
  });
  // The page works all the same where the browser refuses, or the network is away.
  const ignore = (): void => {};
  workers.register('sw.js').then((worker) => setInterval(() => worker?.update().catch(ignore), CHECK_MS), ignore);
}

function offerNewVersion(session: Session): void {
  const reload = (): void => location.reload();
  if (!session.settings.kiosk) {
    const action = { label: 'Reload', run: reload };
    notify({ kind: 'info', text: 'A new version of Bitglider is ready.', action, outlastsField: true });
    return;
  }
  // Nobody is there to ask. It waits for a change of scene, and for a time when a reload would cost nothing.
  const shown = session.work.peek();
  session.work.subscribe((work) => {
    if (work !== shown && work?.isOnTour && !document.fullscreenElement && !tourOf(session).isFromFile) reload();
  });
}
