import { chromium } from 'playwright';
import { figure, markdownTable } from '../../src/bench/table.ts';
import { bgolly } from '../browser/bgolly.ts';
import { chosenRenderer, launchOptions, onPath } from '../browser/launch.ts';
import { openSourcePage } from '../browser/source-page.ts';
import { measureHalting, measureMemory } from './limits.ts';

/** Only the measurements whose names hold this text are taken. */
const [filter = ''] = process.argv.slice(2);

async function start(renderer = chosenRenderer()) {
  const browser = await chromium.launch(launchOptions(renderer));
  const source = await openSourcePage(browser);
  const call = (name: string, ...values: unknown[]) => source.call('/test/bench/in-page.ts', name, ...values);
  const name = await call('rendererName').catch(() => 'no WebGL2');
  const stop = () => Promise.all([browser.close(), source.close()]);
  return { browser, page: source.page, call, stop, name, isAsAsked: new RegExp(renderer.name).test(name) };
}

let bench = await start();
// Without a GPU, Chromium takes SwiftShader. llvmpipe is several times faster, and is what the targets are set for.
if (!process.env.RENDERER && bench.name.includes('SwiftShader')) {
  const other = await start(chosenRenderer('llvmpipe'));
  await (other.isAsAsked ? bench : other).stop();
  if (other.isAsAsked) bench = other;
}

try {
  const { browser, page, call } = bench;
  if (!bench.isAsAsked) throw new Error(`The browser fell back to ${bench.name}.`);
  page.on('console', (message) => message.type() === 'info' && console.error(message.text()));
  await page.exposeFunction('bgolly', bgolly);
  const hasGolly = onPath('bgolly') !== undefined;
  const { text, missed, hasTargets } = await call('measureSpeed', hasGolly, filter);
  console.log(`\n${text}\n`);
  if (!hasGolly) console.log('bgolly is not on the PATH, so Golly was not measured.\n');
  if (missed) process.exitCode = 1;

  if ('memory and halting'.includes(filter)) {
    const side = await call('largestTorus');
    const limits = [...(await measureMemory(browser, side)), ...(await measureHalting(browser, side))];
    const rows = limits.map(([what, measured, most]) => [
      what,
      figure(measured),
      `${most}${measured > most ? ' MISSED' : ''}`,
    ]);
    console.log(markdownTable(['Memory and halting', 'Measured', 'At most'], rows));
    if (hasTargets && limits.some(([, measured, most]) => measured > most)) process.exitCode = 1;
  }
} finally {
  await bench.stop();
}
