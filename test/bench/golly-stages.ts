import { lifeTorus, type SoupField, withSoups } from '../../src/bench/fields.ts';
import { SETTLED_GENERATION, type Stage } from '../../src/bench/suite.ts';
import { median, race, secondsFor } from '../../src/bench/timing.ts';
import { parsePattern } from '../../src/formats/read/parse.ts';
import { CLASSIC_BLOCK } from '../../src/life/classic.ts';
import { FULL } from '../../src/life/soup.ts';
import { saveRle } from '../../src/run/save.ts';
import type { bgolly as runBgolly } from '../browser/bgolly.ts';
import { sameShape } from '../browser/same-shape.ts';

// Lent to the page by run.ts.
declare const bgolly: typeof runBgolly;

const rleOf = ({ run }: SoupField) => saveRle(run);

async function medianOf(sample: () => Promise<number>) {
  return median([await sample(), await sample(), await sample()]);
}

/** Starting up and reading the file are not counted against Golly. */
async function gollySeconds(rle: string, generations: number) {
  const time = (count: number) => medianOf(async () => (await bgolly(rle, count, { output: false })).seconds);
  return (await time(generations)) - (await time(0));
}

async function checkAgreement(field: SoupField, start: string, generations: number) {
  const theirs = parsePattern((await bgolly(start, generations)).rle);
  if (!sameShape(parsePattern(await rleOf(field)).cells, theirs.cells)) {
    throw new Error(`Bitglider and Golly disagree at generation ${generations}.`);
  }
}

function wholeRun(field: SoupField, reset: () => Promise<void>, generations: number) {
  field.tuner.setSkipping(true);
  return medianOf(async () => {
    await reset();
    return secondsFor(() => field.step(generations));
  });
}

export const GOLLY_STAGES: Stage[] = [
  {
    name: 'Golly on soup',
    run: (bench) =>
      withSoups(bench, [lifeTorus(4096)], async ([field]) => {
        const start = await rleOf(field);
        await field.step(100);
        await checkAgreement(field, start, 100);
        const [raw] = await race([field]);
        const onTorus = (field.cells * 100) / (await gollySeconds(start, 100));
        const updates = field.cells * SETTLED_GENERATION;
        const ours = updates / (await wholeRun(field, field.refill, SETTLED_GENERATION));
        const theirs = updates / (await gollySeconds(start.replace(':T4096,4096', ''), SETTLED_GENERATION));
        return [
          { work: '4096² torus', ours: raw, against: 'Golly, same torus', theirs: onTorus, skipping: false, must: 15 },
          { work: '4096² soup to 20,000', ours, against: 'Golly, unbounded', theirs, skipping: true, must: 1 },
        ];
      }),
  },
  {
    name: 'Golly on the classic scene',
    run: (bench) =>
      withSoups(bench, ['B3/S23:T640,480'], async ([field]) => {
        const reset = () =>
          field.run.change({ edits: [{ kind: 'clear' }, { kind: 'soup', soup: FULL, area: CLASSIC_BLOCK }] });
        await reset();
        const start = await rleOf(field);
        const updates = field.cells * 10_000;
        const ours = updates / (await wholeRun(field, reset, 10_000));
        await checkAgreement(field, start, 10_000);
        const theirs = updates / (await gollySeconds(start, 10_000));
        return [
          { work: 'Classic scene to 10,000', ours, against: 'Golly, same torus', theirs, skipping: true, must: 0.2 },
        ];
      }),
  },
];
