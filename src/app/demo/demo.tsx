import { useSignal } from '@preact/signals';
import { Maximize, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { report } from '../notices.ts';
import type { Session } from '../session.ts';
import { roughly, whole } from '../words.ts';
import { caption, curtain } from './caption.ts';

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

  const isTouch = matchMedia('(hover: none)').matches;
  return (
    <div class="demo">
      <div class={curtain.value ? 'curtain drawn' : 'curtain'} />
      <p class="hint" key={caption.value}>
        {caption.value ?? (isTouch ? 'Tap for Stop and Fullscreen' : 'Press any key to halt')}
      </p>
      {session.speed.value === Infinity && <Rate session={session} />}
      <div class="player">
        <button type="button" onClick={() => session.halt()}>
          <Square aria-hidden /> Stop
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

function Rate({ session }: { session: Session }): VNode {
  const { cells = 0, isSkipping = false } = session.work.value?.run.effort ?? {};
  const rate = session.rate.value;
  // Once parts of the field sleep, the figure is no longer the GPU's raw speed.
  const kind = isSkipping ? 'effective cell updates' : 'cell updates';
  return (
    <p class="speedometer">
      Generation {whole(session.generation.value)}
      {rate > 0 && ` · ${roughly(rate)} a second · ${roughly(rate * cells)} ${kind} a second`}
    </p>
  );
}
