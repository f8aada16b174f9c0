import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { abridged } from '../words.ts';
import { SPEEDS, type Studio } from './studio.ts';

export function Scrubber({ studio }: { studio: Studio }): VNode {
  const { first, furthest, generation } = studio.session;
  // While the field catches up, the thumb stays where it was put.
  const asked = useSignal<number | undefined>(undefined);
  const seek = async (to: number): Promise<void> => {
    asked.value = to;
    await studio.travel(to);
    if (asked.peek() === to) asked.value = undefined;
  };
  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label="Generation"
        title="Drag to rewind. The marks are edits."
        min={first.value}
        max={furthest.value}
        value={asked.value ?? generation.value}
        disabled={furthest.value === first.value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <EditMarks studio={studio} />
    </div>
  );
}

/** Marks that lie closer than one in this many of the slider are drawn as one. */
const MARK_PLACES = 200;

/** Where the field was edited after its first generation. */
function EditMarks({ studio }: { studio: Studio }): VNode {
  const { first, furthest, changedAt } = studio.session;
  const placeOf = (generation: number): number =>
    Math.round(((generation - first.value) / (furthest.value - first.value)) * MARK_PLACES);
  const places = new Set(changedAt.value.filter((generation) => generation > first.value).map(placeOf));
  return (
    <div class="edits">
      {[...places].map((place) => (
        <i key={place} style={{ left: `${(place * 100) / MARK_PLACES}%` }} />
      ))}
    </div>
  );
}

export function SpeedSlider({ studio }: { studio: Studio }): VNode {
  const { speed, isHyper } = studio.session;
  const text = isHyper.value ? 'hyper' : speed.value === Infinity ? 'max' : `${abridged(speed.value)}/s`;
  return (
    <label class="speed">
      <span>Speed</span>
      <input
        type="range"
        aria-label="Speed"
        max={SPEEDS.length - 1}
        value={SPEEDS.findIndex((each) => each >= speed.value)}
        aria-valuetext={text}
        onInput={(event) => studio.setSpeed(SPEEDS[event.currentTarget.valueAsNumber])}
      />
      <span class="value">{text}</span>
    </label>
  );
}
