import { gunzipSync } from 'node:zlib';
import { chromium } from 'playwright';
import { bgolly } from '../browser/bgolly.ts';
import { launchOptions, onPath } from '../browser/launch.ts';
import { openSourcePage } from '../browser/source-page.ts';
import { installedSamples, jumpSamples, soupSamples } from './samples.ts';

if (!onPath('bgolly')) throw new Error('This check needs Golly. On Debian: sudo apt-get install golly');
const browser = await chromium.launch(launchOptions());
const { page, call, close } = await openSourcePage(browser);
let current: Buffer;
await page.exposeFunction('sample', () => current.toString('base64'));
await page.exposeFunction('bgollyOnSample', (generations, states, output) => {
  const text = (current[0] === 0x1f ? gunzipSync(current) : current).toString('latin1');
  const twoStates = text.startsWith('[M2]') || output === 'mc' ? 'HashLife' : 'QuickLife';
  const algorithm = /rule = LifeHistory/.test(text) ? 'RuleLoader' : states > 2 ? 'Generations' : twoStates;
  return bgolly(current, generations, { algorithm, output });
});

try {
  for (const [title, samples] of Object.entries({
    "Golly's patterns": installedSamples(),
    'Soups on every edge': soupSamples(),
    'Long jumps': jumpSamples(),
  })) {
    const counts: Record<string, number> = {};
    for (const { name, bytes, jump } of samples) {
      current = bytes;
      const { outcome, detail } = await call('/test/golly/in-page.ts', 'compareWithGolly', jump);
      counts[outcome] = (counts[outcome] ?? 0) + 1;
      if (outcome === 'DIFFERS' || outcome === 'FAILS') process.exitCode = 1;
      if (outcome !== 'matches' && !outcome.endsWith('family')) console.log(`${name}: ${outcome}. ${detail}`);
    }
    if (!counts.matches) process.exitCode = 1;
    console.log(`${title}:`, counts);
  }
} finally {
  await browser.close();
  await close();
}
