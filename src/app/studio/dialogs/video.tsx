import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { type Answers, type DialogProps, Form, NumberField } from './form.tsx';

/** The whole file is held in memory. */
const MAX_SECONDS = 120;
/** What is offered in place of the speed `max`. */
const FAST = 1000;

const focus = (button: HTMLElement | null): void => button?.focus();

/** It stays open while the video is made, since the frames are drawn on the page's own canvas. Closing it cancels. */
export function VideoDialog({ studio: { session }, close, closed }: DialogProps): VNode {
  const done = useSignal<number | undefined>(undefined);
  const speed = session.speed.peek();

  async function make(answers: Answers): Promise<void> {
    const pace = { seconds: Number(answers.seconds), speed: Number(answers.speed) };
    session.stop();
    done.value = 0;
    try {
      const { saveVideo } = await import('../filming.ts');
      await saveVideo(session, pace, { signal: closed, onProgress: (share) => (done.value = share) });
      close();
    } finally {
      done.value = undefined;
    }
  }

  const isFilming = done.value !== undefined;
  return (
    <>
      <div hidden={isFilming}>
        <Form action="Make the video" submit={make}>
          <div class="pair">
            <NumberField label="Seconds" name="seconds" min={1} max={MAX_SECONDS} start={10} />
            <NumberField
              label="Generations a second"
              name="speed"
              min={0.001}
              max={1e6}
              step="any"
              start={speed < Infinity ? speed : FAST}
            />
          </div>
          <p class="aside">
            It shows this view from this generation on. Each frame takes as long as it needs, so the video is smooth on
            any device. Your field stays as it is.
          </p>
        </Form>
      </div>
      {isFilming && (
        <>
          <progress value={done.value} aria-label="Making the video" />
          <button type="button" class="outlined" ref={focus} onClick={close}>
            Cancel
          </button>
        </>
      )}
    </>
  );
}
