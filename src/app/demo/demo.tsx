import { useSignal } from '@preact/signals';
import { Clapperboard, Maximize, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isTouchOnly } from '../../board/touch.ts';
import { report } from '../notices.ts';
import type { Session } from '../session.ts';
import { startTour } from '../tour/starting.ts';
import { curtain } from './curtain.ts';
import { Counter, Rate } from './figures.tsx';

const CONTROLS_MS = 2500;

/** Like a video player, it shows its buttons and the cursor only for a moment after the pointer moves. */
export function Demo({ session }: { session: Session }): VNode {
  const stirred = useSignal(false);
  const isFullscreen = useSignal(document.fullscreenElement !== null);

  useEffect(() => {
    const left = new AbortController();
    const { signal } = left;
    let timer: number | undefined;
    const stir = (): void => {
      stirred.value = true;
      clearTimeout(timer);
      timer = window.setTimeout(() => (stirred.value = false), CONTROLS_MS);
    };
    window.addEventListener('pointermove', (event) => event.pointerType === 'mouse' && stir(), { signal });
    // A tap, not a press, or the press that reveals the buttons could end on Stop.
    window.addEventListener('click', stir, { signal });
    document.addEventListener('fullscreenchange', () => (isFullscreen.value = document.fullscreenElement !== null), {
      signal,
    });
    return () => left.abort();
  }, []);

  useEffect(() => {
    document.documentElement.classList.toggle('stirred', stirred.value);
  }, [stirred.value]);

  const isTouch = isTouchOnly();
  const caption = session.touring.value ? session.work.value?.act?.caption : undefined;
  return (
    <div class="demo">
      {caption?.hasCounter ? (
        <Counter session={session} />
      ) : (
        (session.speed.value === Infinity || session.isHyper.value) && <Rate session={session} />
      )}
      {(caption?.title || caption?.sentence) && (
        <div class="caption">
          {caption.title && <h2>{caption.title}</h2>}
          <p>{caption.sentence}</p>
        </div>
      )}
      <div class={curtain.value ? 'curtain drawn' : 'curtain'} />
      {!caption && <p class="hint">{isTouch ? 'Tap for Stop and Fullscreen' : 'Press any key to halt'}</p>}
      <div class="player">
        <button type="button" onClick={() => session.halt()}>
          <Square aria-hidden /> Stop
        </button>
        <button type="button" onClick={() => startTour(session)}>
          <Clapperboard aria-hidden /> {session.touring.value ? 'Next scene' : 'Tour'}
        </button>
        {document.fullscreenEnabled && !isFullscreen.value && (
          <button type="button" onClick={() => document.documentElement.requestFullscreen().catch(report)}>
            <Maximize aria-hidden /> Fullscreen
          </button>
        )}
      </div>
    </div>
  );
}
