import type { Browser } from 'playwright';
import { median } from '../../src/bench/timing.ts';
import { bgolly } from '../browser/bgolly.ts';
import { openSourcePage } from '../browser/source-page.ts';
import { installed, REGULAR_PATTERNS } from '../golly/samples.ts';

/** A job's seconds here and in its rival, and how many times as fast it must be. */
export type Duel = [work: string, ours: number, against: string, theirs: number, must?: number];

const geometricMean = (values: number[]) => values.reduce((a, b) => a * b) ** (1 / values.length);

async function inTurns(ours: () => Promise<{ seconds: number }>, theirs: typeof ours) {
  const turns = [];
  while (turns.length < 3) turns.push([(await ours()).seconds, (await theirs()).seconds]);
  return [0, 1].map((rival) => median(turns.map((seconds) => seconds[rival])));
}

/** Whole jobs on the unbounded plane, with the engine left to choose itself. */
export async function measureHashLife(browser: Browser): Promise<Duel[]> {
  const { page, call, close } = await openSourcePage(browser);
  const job = (name: string, ...values: unknown[]) => call('/test/bench/hashlife-jobs.ts', name, ...values);
  const golly = (file: string | Buffer, generations: number, algorithm = 'HashLife') =>
    bgolly(file, generations, { algorithm, output: false });

  const [jumped, stepped] = await inTurns(
    () => job('gun', 'auto', 1e6),
    () => job('gun', 'gpu', 1e4),
  );
  const patterns: Duel[] = [];
  for (const [path, generations] of REGULAR_PATTERNS) {
    const bytes = installed(path);
    const [ours, theirs] = await inTurns(
      () => job('file', bytes.toString('base64'), generations),
      () => golly(bytes, generations),
    );
    patterns.push([`${/([^/.]+)\./.exec(path)[1]} to 2^${Math.log2(generations)}`, ours, "Golly's HashLife", theirs]);
  }
  const [ours, theirs] = [1, 3].map((column) => geometricMean(patterns.map((duel) => duel[column])));

  const primes = installed('WireWorld/primes.mc');
  const [wired, theirsWired] = await inTurns(
    () => job('file', primes.toString('base64'), 2 ** 16),
    () => golly(primes, 2 ** 16, 'RuleLoader'),
  );

  const rle = await job('soupRle');
  const soup = await job('soup', 1e6);
  const [quick, hash] = [await golly(rle, 1e6, 'QuickLife'), await golly(rle, 1e6)];
  await page.close();
  await close();
  return [
    ...patterns,
    ['Those three, geometric mean', ours, "Golly's HashLife", theirs, 0.6],
    ["WireWorld's primes to 2^16", wired, "Golly's RuleLoader", theirsWired, 0.3],
    ['Gosper gun to 10^6', jumped, 'the GPU to 10^4', stepped, 1],
    ['2048² soup to 10^6', soup.seconds, "Golly's QuickLife", quick.seconds, 1.5],
    ['The same', soup.seconds, "Golly's HashLife", hash.seconds, 1.5],
  ];
}
