import { effect, useComputed } from '@preact/signals';
import { Download, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { describeIdentity } from '../../editor/describe.ts';
import { hasCode } from '../../life/error.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import type { Count } from '../../run/population-counter.ts';
import { notify, report } from '../notices.ts';
import { whole } from '../words.ts';
import type { Work } from '../work.ts';
import { CensusSection } from './census-section.tsx';
import { identify } from './identify.ts';
import { isCheapToRecount, recount } from './recounting.ts';
import type { Studio } from './studio.ts';
import { download } from './transfer.ts';

export function InspectPanel({ studio }: { studio: Studio }): VNode {
  const { session, count, verdict: found } = studio;
  const chart = useRef<HTMLDivElement>(null);
  const work = session.work.value as Work;
  const { populations } = work;

  useEffect(() => {
    const plotted = import('./chart.ts').then(
      ({ plotPopulation }) => chart.current && plotPopulation(chart.current, populations),
      report,
    );
    return () => plotted.then((remove) => remove?.());
  }, [populations]);

  // While the panel is open, running counts every generation, and a halt makes up for those that were missed.
  useEffect(() => {
    work.run.onCounted = populations.addStretch;
    const stop = effect(() => {
      const counted = session.count.value;
      const isQuiet = !session.running.value && counted?.revision === work.run.revision && session.work.peek() === work;
      if (isQuiet && isCheapToRecount(work, counted.population))
        session.inBackground((signal) => recount(work, { signal }));
    });
    return () => {
      work.run.onCounted = undefined;
      stop();
    };
  }, [work]);

  const verdict = useComputed(() => {
    // It holds only until the next change to the field, and any change is a new revision or a new work.
    const [, shown] = [session.revision.value, session.work.value];
    return found.value && found.value.of === shown?.run.setup
      ? describeIdentity(found.value.identity, session.generation.value)
      : 'Does it die out, stand still, oscillate, fly or grow?';
  });

  function look(): void {
    session.halt();
    session.act(
      'Looking for a period',
      (run, options) =>
        run.inspect(options.signal, async (field) => {
          found.value = { identity: await identify(session, field, options), of: run.setup };
        }),
      'identify',
    );
  }

  function saveCsv(): void {
    const save = async (_: unknown, options: ProgressOptions): Promise<void> => {
      await recount(work, options).catch((error) => {
        if (!hasCode(error, 'too-large')) throw error;
        notify({ kind: 'warning', text: 'There is no room to replay this field, so the CSV has gaps.' });
      });
      download(session, new Blob([populations.toCsv()], { type: 'text/csv' }), 'csv');
    };
    session.act('Counting every generation', save, 'csv');
  }

  return (
    <>
      <div class="row actions">
        <button type="button" class="primary" onClick={look}>
          <Sparkles aria-hidden /> Identify
        </button>
        <button type="button" class="outlined" onClick={saveCsv}>
          <Download aria-hidden /> CSV
        </button>
      </div>
      <p role="status">{verdict}</p>
      <h2>Population</h2>
      <div class="chart" ref={chart} role="img" aria-label="The population against the generation" />
      <p class="measure">{describeBounds(count.value)}</p>
      <CensusSection studio={studio} />
    </>
  );
}

function describeBounds(count: Count | undefined): string {
  if (!count?.bounds) return count ? 'No cells are alive.' : 'Counting…';
  const { x, y, width, height } = count.bounds;
  return `Bounding box ${whole(width)}×${whole(height)} at ${x}, ${y}`;
}
