import { chromium } from 'playwright';
import { figure, markdownTable } from '../../src/bench/table.ts';
import { bgolly } from '../browser/bgolly.ts';
import { chosenRenderer, launchOptions, onPath } from '../browser/launch.ts';
import { openSourcePage } from '../browser/source-page.ts';
import { LATE_FENCES, standIns } from '../stand-ins/scripts.ts';
import { coldSeconds } from './cold.ts';
import { measureHashLife } from './hashlife.ts';
import { type Limit, measureHalting, measureHaltingJump, measureMemory } from './limits.ts';
import { buildNative } from './native.ts';
import { measurePicture } from './picture.ts';
import { measureStroke } from './stroke.ts';

/** Only the measurements whose names hold this text are taken. */
const [filter = ''] = process.argv.slice(2);

/** The stand-ins that a measurement can turn on and off. */
const SWITCHES = standIns(['late-fences', 'slow-timers']);

async function start(renderer = chosenRenderer()) {
  const options = launchOptions(renderer);
  const browser = await chromium.launch(options);
  const source = await openSourcePage(browser, SWITCHES);
  const call = (name: string, ...values: unknown[]) => source.call('/test/bench/in-page.ts', name, ...values);
  const name = await call('rendererName').catch(() => 'no WebGL2');
  const stop = () => Promise.all([browser.close(), source.close()]);
  return {
    browser,
    options,
    source,
    page: source.page,
    call,
    stop,
    name,
    isAsAsked: new RegExp(renderer.name).test(name),
  };
}

let bench = await start();
// Without a GPU, Chromium takes SwiftShader. llvmpipe is several times faster, and is what the targets are set for.
if (!process.env.RENDERER && bench.name.includes('SwiftShader')) {
  const other = await start(chosenRenderer('llvmpipe'));
  await (other.isAsAsked ? bench : other).stop();
  if (other.isAsAsked) bench = other;
}

try {
  const { browser, source, page, call } = bench;
  if (!bench.isAsAsked) throw new Error(`The browser fell back to ${bench.name}.`);
  page.on('console', (message) => message.type() === 'info' && console.error(message.text()));
  await page.exposeFunction('coldSeconds', (job: string) => coldSeconds(bench.options, job));
  const nativeRate = buildNative();
  if (nativeRate) await page.exposeFunction('nativeRate', nativeRate);
  const hasGolly = onPath('bgolly') !== undefined;
  if (hasGolly) await page.exposeFunction('bgolly', bgolly);
  const { text, missed, hasTargets } = await call('measureSpeed', hasGolly, Boolean(nativeRate), filter);
  console.log(`\n${text}\n`);
  if (!hasGolly) console.log('bgolly is not on the PATH, so Golly was not measured.\n');
  if (!nativeRate) console.log('cc could not build test/bench/native.c, so that was not measured.\n');
  if (missed) process.exitCode = 1;

  if (hasGolly && 'HashLife'.includes(filter)) {
    console.error('Measuring HashLife');
    const duels = await measureHashLife(browser);
    const rows = duels.map(([work, ours, against, theirs, must]) => {
      const target = must ? `${must}×${theirs / ours < must ? ' MISSED' : ''}` : '';
      return [work, figure(ours), against, figure(theirs), `${figure(theirs / ours)}×`, target];
    });
    console.log(`${markdownTable(['Work', 'Seconds', 'Against', 'Theirs', 'Speed', 'Must'], rows)}\n`);
    if (hasTargets && duels.some(([, ours, , theirs, must = 0]) => theirs / ours < must)) process.exitCode = 1;
  }

  const inFreshPage = (name: string) => async () => {
    const fresh = await openSourcePage(browser, SWITCHES);
    const limits = await fresh.call('/test/bench/device-stages.ts', name);
    await fresh.page.close();
    await fresh.close();
    return limits;
  };
  const side = await call('largestTorus');
  const measurements = {
    calls: inFreshPage('measureCalls'),
    'an unbounded glider': inFreshPage('measureUnbounded'),
    // The first run fills the driver's cache. Without it llvmpipe compiles for a second, and draws nothing meanwhile.
    'starting and tuning': () => inFreshPage('measureStart')().then(inFreshPage('measureStart')),
    'many rules': inFreshPage('measureManyRules'),
    'a long history': inFreshPage('measureWipes'),
    'the picture': () => measurePicture(browser),
    counting: inFreshPage('measureCounting'),
    populations: () => source.call('/test/bench/laboratory.ts', 'measurePopulations'),
    census: () => source.call('/test/bench/laboratory.ts', 'measureCensus'),
    'a stroke': () => measureStroke(browser),
    memory: () => measureMemory(browser, side),
    'halting a jump': () => measureHaltingJump(browser),
    halting: () => measureHalting(browser, side),
    'halting with late fences': () => measureHalting(browser, side, LATE_FENCES, ', fences 20 ms late'),
  };
  const limits: Limit[] = [];
  for (const [name, measure] of Object.entries(measurements)) {
    if (!name.includes(filter)) continue;
    console.error(`Measuring ${name}`);
    limits.push(...(await measure()));
  }
  const rows = limits.map(([what, measured, most]) => [
    what,
    figure(measured),
    most < Infinity ? `${figure(most)}${measured > most ? ' MISSED' : ''}` : '',
  ]);
  if (rows.length > 0) console.log(markdownTable(['Calls, pauses and memory', 'Measured', 'At most'], rows));
  if (hasTargets && limits.some(([, measured, most]) => measured > most)) process.exitCode = 1;
} finally {
  await bench.stop();
}
