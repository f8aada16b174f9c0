import { useSignal, useSignalEffect } from '@preact/signals';
import { Download, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { describePeriod } from '../../editor/describe.ts';
import { report } from '../notices.ts';
import type { Session } from '../session.ts';
import { whole } from '../words.ts';
import type { Work } from '../work.ts';
import { download } from './transfer.ts';

const SEARCHED_GENERATIONS = 10_000;

export function InspectPanel({ session }: { session: Session }): VNode {
  const chart = useRef<HTMLDivElement>(null);
  const verdict = useSignal<{ text: string; of: object } | undefined>(undefined);
  const bounds = session.count.value?.bounds;
  const { populations } = session.work.value as Work;

  useEffect(() => {
    const plotted = import('./chart.ts').then(
      ({ plotPopulation }) => chart.current && plotPopulation(chart.current, populations.samples),
      report,
    );
    return () => plotted.then((remove) => remove?.());
  }, [populations]);
  // A verdict holds only until the next change to the field.
  useSignalEffect(() => {
    if (session.count.value && verdict.peek()?.of !== session.run.setup) verdict.value = undefined;
  });

  function identify(): void {
    session.halt();
    session.act('Looking for a period', (run, options) =>
      run.inspect(options.signal, async (field) => {
        const found = await field.findCycle(SEARCHED_GENERATIONS, options);
        const text = found
          ? describePeriod(found)
          : `It does not repeat within the next ${whole(SEARCHED_GENERATIONS)} generations.`;
        verdict.value = { text, of: run.setup };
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
          onClick={() => download(session, new Blob([populations.toCsv()], { type: 'text/csv' }), 'csv')}
        >
          <Download aria-hidden /> CSV
        </button>
      </div>
      <p role="status">{verdict.value?.text ?? 'Does it die out, stand still, oscillate or fly?'}</p>
    </>
  );
}
