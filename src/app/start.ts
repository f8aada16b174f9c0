import { PARAMETERS, type Parameters, type Screen, sceneOf } from '../board/scene.ts';
import { prefersStillness } from '../board/stillness.ts';
import { runOf } from '../engine/saved-run.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { crashedLastTime, putOnProbation } from './crash-guard.ts';
import { openPattern } from './files.ts';
import { attempt, notify } from './notices.ts';
import type { Session } from './session.ts';

/** Opens what the address asks for. If that fails the cause is shown, over the classic scene. */
export async function start(session: Session): Promise<void> {
  const isAsked = Object.values(parameters()).some((value) => value !== null) || hasLink();
  if (isAsked && crashedLastTime()) {
    await showClassic(session);
    notify({
      kind: 'warning',
      text: 'This address brought the page down the last time, so it has not been opened.',
      action: { label: 'Open anyway', run: () => openAddress(session) },
    });
  } else if (!isAsked || !(await openAddress(session))) await showClassic(session);

  // The bitglider command names the file that it serves.
  const file = document.querySelector<HTMLMetaElement>('meta[name="bitglider-file"]')?.content;
  if (file) {
    session.touring.value = false;
    await attempt('Opening', async ({ signal }) => {
      const response = await fetch('pattern', { signal });
      await openPattern(session, new File([await response.blob()], file), { run: true });
    });
  }
  window.addEventListener('hashchange', () => hasLink() && openAddress(session));
}

function parameters(): Parameters {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(PARAMETERS.map((name) => [name, query.get(name)]));
}

function hasLink(): boolean {
  return location.hash.startsWith('#life=');
}

function openAddress(session: Session): Promise<boolean> {
  putOnProbation(session.board.gpu);
  return session.replaceField('Opening', async (options) => {
    if (!hasLink()) return showScene(session, parameters(), options);
    const { openLink } = await import('./saves/reopen.ts');
    await openLink(session, location.hash, options);
    play(session);
  });
}

/** The page cannot do without it, so it cannot be cancelled. */
function showClassic(session: Session): Promise<void> {
  return showScene(session, {}, { signal: new AbortController().signal, onProgress: () => {} });
}

async function showScene(session: Session, asked: Parameters, options: Required<ProgressOptions>): Promise<void> {
  const { name, opening, framing, speed } = sceneOf(asked, screenOf(session));
  await session.open(runOf(opening), options);
  session.frame(framing, { glide: false });
  session.speed.value = speed;
  session.touring.value = PARAMETERS.every((parameter) => parameter === 'speed' || asked[parameter] == null);
  if (name === 'learn') {
    session.theme.value = 'paper';
    session.panel.value = 'learn';
    session.halt();
  } else play(session);
}

function play(session: Session): void {
  if (prefersStillness()) {
    session.halt();
    notify({
      kind: 'info',
      text: 'The demo is halted because your system asks for reduced motion.',
      action: { label: 'Run', run: () => session.start() },
    });
  } else if (session.face.peek() === 'demo') session.start();
}

/** The whole screen, so that the field still fills it in fullscreen. */
function screenOf({ board: { camera } }: Session): Screen {
  const { ratio, screen: canvas } = camera;
  // An iPhone gives its screen's size as if it were always upright.
  const isTurned = canvas.width > screen.width && canvas.width <= screen.height;
  const [width, height] = isTurned ? [screen.height, screen.width] : [screen.width, screen.height];
  return {
    width: Math.round(Math.max(width, canvas.width) * ratio),
    height: Math.round(Math.max(height, canvas.height) * ratio),
    ratio,
  };
}
