import type { Browser } from 'playwright';
import { median } from '../../src/bench/timing.ts';
import { serveBuilt } from '../browser/built-site.ts';
import { GL_SPY } from '../browser/gl-spy.ts';
import { heapOf } from '../browser/heap.ts';
import { openSourcePage } from '../browser/source-page.ts';

/** A figure that must not pass a limit. */
export type Limit = [what: string, measured: number, most: number];

export async function measureMemory(browser: Browser, side: number): Promise<Limit[]> {
  const { page, call, close } = await openSourcePage(browser, GL_SPY);
  const heapWith = async (length: number) => {
    await call('/test/bench/in-page.ts', 'hold', length);
    const { objects, buffers } = await heapOf(page);
    return objects + buffers;
  };
  const [small, large] = [await heapWith(1024), await heapWith(side)];
  const bytes = await page.evaluate('glSpy.bytes');
  await page.close();
  await close();
  return [
    [`Bits of GPU memory a cell, ${side}²`, (bytes * 8) / side ** 2, 2.3],
    [`JavaScript heap, ${side}² over 1024²`, large / small, 1.2],
  ];
}

/** From the key to the second frame after it, by which the halted page has been put on the screen. */
const TIME_HALT = `addEventListener('keydown', ({ timeStamp }) => {
  window.halted = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now() - timeStamp))));
}, { capture: true });`;

export async function measureHalting(browser: Browser, side: number, standIn = '', condition = ''): Promise<Limit[]> {
  const { site, close } = await serveBuilt();
  const page = await browser.newPage();
  await page.addInitScript(standIn + TIME_HALT);
  await page.goto(`${site}?scene=soup&size=${side}x${side}&speed=max`);
  const times = [];
  for (let round = 0; round < 7; round++) {
    await page.getByText(/cell updates a second/).waitFor({ timeout: 120_000 });
    await page.waitForTimeout(round === 0 ? 4000 : round * 130);
    await page.keyboard.press('x');
    times.push(await page.evaluate('halted'));
    await page.getByRole('button', { name: 'Demo' }).click();
  }
  await page.close();
  await close();
  return [
    [`Milliseconds from a key to the halted picture, ${side}²${condition}`, median(times), 100],
    ['The same, slowest of 7', Math.max(...times), 100],
  ];
}

/** From the key to the frame that says "halted", while HashLife is far from done with a soup. */
export async function measureHaltingJump(browser: Browser): Promise<Limit[]> {
  const { site, close } = await serveBuilt();
  const page = await browser.newPage();
  await page.goto(`${site}?scene=soup&size=2048x2048&rule=B34/S34:T0,0`);
  await page.waitForFunction(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('mount')));
  await page.keyboard.press('x');
  await page.getByRole('button', { name: 'Size and rule' }).click();
  await page.getByLabel('Engine').selectOption('hashlife');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByText('unbounded, HashLife').waitFor();
  const times = [];
  for (let round = 0; round < 7; round++) {
    await page.keyboard.press('g');
    await page.getByLabel('Generation to go to').fill('1e12');
    await page.keyboard.press('Enter');
    await page.getByText('busy').waitFor();
    await page.waitForTimeout(round * 330);
    await page.evaluate(`addEventListener('keydown', ({ timeStamp }) => window.halted = (async () => {
      do await new Promise(requestAnimationFrame); while (document.querySelector('.rate dd').textContent !== 'halted');
      return performance.now() - timeStamp;
    })(), { capture: true, once: true })`);
    await page.keyboard.press('Escape');
    times.push(await page.evaluate('halted'));
  }
  await page.close();
  await close();
  return [['Milliseconds from a key to halted, in mid-jump on HashLife, slowest of 7', Math.max(...times), 100]];
}
