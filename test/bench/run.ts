import { chromium } from 'playwright';
import { bgolly } from '../browser/bgolly.ts';
import { chosenRenderer, launchOptions, onPath } from '../browser/launch.ts';
import { openSourcePage } from '../browser/source-page.ts';

const [filter = ''] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions());
const { page, call, close } = await openSourcePage(browser);
try {
  page.on('console', (message) => message.type() === 'info' && console.error(message.text()));
  await page.exposeFunction('bgolly', bgolly);
  const hasGolly = onPath('bgolly') !== undefined;
  const speed = await call('/test/bench/in-page.ts', 'measureSpeed', hasGolly, filter);
  if (!speed.renderer.includes(chosenRenderer().name)) throw new Error(`The browser fell back to ${speed.renderer}.`);
  console.log(`\n${speed.text}\n`);
  if (!hasGolly) console.log('bgolly is not on the PATH, so Golly was not measured.');
  if (speed.missed) process.exitCode = 1;
} finally {
  await browser.close();
  await close();
}
