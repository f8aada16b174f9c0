import { signal } from '@preact/signals';
import type { FunctionComponent, VNode } from 'preact';
import { Demo } from './demo/demo.tsx';
import { isDialogOpen, Messages } from './messages.tsx';
import { report } from './notices.ts';
import type { Session } from './session.ts';

const studio = signal<FunctionComponent | undefined>(undefined);

/** What the first frame does not need. The studio is fetched ahead of the key that reveals it. */
export function loadTheRest(session: Session): void {
  Promise.all([
    import('./studio/mount.tsx'),
    import('./saves/autosaving.ts'),
    import('./tour/tour.ts'),
    import('./tour/kiosk.ts'),
    import('./offline.ts'),
  ])
    .then(([{ mountStudio }, { startAutosaving }, { tourOf }, { runAsKiosk }, { keepOffline }]) => {
      // Autosave comes first, so that no edit can be made without it.
      startAutosaving(session);
      studio.value = mountStudio(session);
      tourOf(session);
      if (session.settings.kiosk) runAsKiosk(session);
      keepOffline(session);
    })
    .catch(report);
}

export function Page({ session }: { session: Session }): VNode {
  const Studio = studio.value;
  return (
    <>
      {session.face.value === 'demo' ? <Demo session={session} /> : Studio && <Studio />}
      {!isDialogOpen.value && <Messages />}
    </>
  );
}
