import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { whole } from '../words.ts';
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
    <input
      type="range"
      class="scrubber"
      aria-label="Generation"
      title="Drag to rewind"
      min={first.value}
      max={furthest.value}
      value={asked.value ?? generation.value}
      disabled={furthest.value === first.value}
      onInput={(event) => seek(event.currentTarget.valueAsNumber)}
    />
  );
}

export function SpeedSlider({ studio }: { studio: Studio }): VNode {
  const { speed } = studio.session;
  const text = speed.value === Infinity ? 'max' : `${whole(speed.value)}/s`;
  return (
    <label class="speed">
      <span>Speed</span>
      <input
        type="range"
        aria-label="Speed"
        max={SPEEDS.length - 1}
        value={SPEEDS.findIndex((each) => each >= speed.value)}
        aria-valuetext={text}
        onInput={(event) => (speed.value = SPEEDS[event.currentTarget.valueAsNumber])}
      />
      <span class="value">{text}</span>
    </label>
  );
}
