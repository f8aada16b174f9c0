import { useSignal, useSignalEffect } from '@preact/signals';
import { Download, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { describePeriod } from '../../editor/describe.ts';
import { findPeriod } from '../../analysis/period.ts';
import { report } from '../notices.ts';
import type { Session } from '../session.ts';
import { whole } from '../words.ts';
import { download } from './transfer.ts';

const SEARCHED_GENERATIONS = 10_000;

export function InspectPanel({ session }: { session: Session }): VNode {
  const chart = useRef<HTMLDivElement>(null);
  const verdict = useSignal<{ text: string; entry: object } | undefined>(undefined);
  const bounds = session.count.value?.bounds;
  const entry = (): object => session.simulation.journal.entries[session.simulation.moment.applied - 1];

  useEffect(() => {
    const plotted = import('./chart.ts').then(
      ({ plotPopulation }) => chart.current && plotPopulation(chart.current, session.populations.samples),
      report,
    );
    return () => plotted.then((remove) => remove?.());
  }, [session]);
  // A verdict holds only until the next change to the field.
  useSignalEffect(() => {
    if (session.count.value && verdict.peek()?.entry !== entry()) verdict.value = undefined;
  });

  function identify(): void {
    session.halt();
    session.act('Looking for a period', (simulation, options) =>
      simulation.run(options.signal, async (signal) => {
        const found = await findPeriod(simulation.playhead, {
          ...options,
          signal,
          maxGenerations: SEARCHED_GENERATIONS,
        });
        const text = found
          ? describePeriod(found)
          : `It does not repeat within the next ${whole(SEARCHED_GENERATIONS)} generations.`;
        verdict.value = { text, entry: entry() };
      }),
    );
  }

  return (
    <>
      <h2>Population</h2>
      <div class="chart" ref={chart} role="img" aria-label="The population against the generation" />
      <p class="measure">
        {bounds
          ? `Bounding box ${whole(bounds.width)}×${whole(bounds.height)} at ${bounds.x}, ${bounds.y}`
          : 'No cells are alive.'}
      </p>
      <div class="row apart">
        <button type="button" class="primary" onClick={identify}>
          <Sparkles aria-hidden /> Identify
        </button>
        <button
          type="button"
          class="outlined"
          onClick={() => download(session, new Blob([session.populations.toCsv()], { type: 'text/csv' }), 'csv')}
        >
          <Download aria-hidden /> CSV
        </button>
      </div>
      <p role="status">{verdict.value?.text ?? 'Does it die out, stand still, oscillate or fly?'}</p>
    </>
  );
}
