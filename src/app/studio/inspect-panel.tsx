import { useComputed, useSignal } from '@preact/signals';
import { Download, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { describeIdentity, type Identity } from '../../editor/describe.ts';
import type { Count } from '../../run/population-counter.ts';
import { report } from '../notices.ts';
import { whole } from '../words.ts';
import type { Work } from '../work.ts';
import { identify } from './identify.ts';
import type { Studio } from './studio.ts';
import { download } from './transfer.ts';

export function InspectPanel({ studio: { session, count } }: { studio: Studio }): VNode {
  const chart = useRef<HTMLDivElement>(null);
  const found = useSignal<{ identity: Identity; of: object } | undefined>(undefined);
  const { populations } = session.work.value as Work;

  useEffect(() => {
    const plotted = import('./chart.ts').then(
      ({ plotPopulation }) => chart.current && plotPopulation(chart.current, populations.samples),
      report,
    );
    return () => plotted.then((remove) => remove?.());
  }, [populations]);

  const verdict = useComputed(() => {
    // It holds only until the next change to the field, and any change is a new revision or a new work.
    const [, work] = [session.revision.value, session.work.value];
    return found.value && found.value.of === work?.run.setup
      ? describeIdentity(found.value.identity, session.generation.value)
      : 'Does it die out, stand still, oscillate or fly?';
  });

  function look(): void {
    session.halt();
    session.act('Looking for a period', (run, options) =>
      run.inspect(options.signal, async (field) => {
        found.value = { identity: await identify(session, field, options), of: run.setup };
      }),
    );
  }

  return (
    <>
      <div class="row actions">
        <button type="button" class="primary" onClick={look}>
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
      <p role="status">{verdict}</p>
      <h2>Population</h2>
      <div class="chart" ref={chart} role="img" aria-label="The population against the generation" />
      <p class="measure">A dot is a generation that was counted. {describeBounds(count.value)}</p>
    </>
  );
}

function describeBounds(count: Count | undefined): string {
  if (!count?.bounds) return count ? 'No cells are alive.' : 'Counting…';
  const { x, y, width, height } = count.bounds;
  return `Bounding box ${whole(width)}×${whole(height)} at ${x}, ${y}`;
}
