import { basename, dirname, join } from 'node:path';
import type { Page } from 'playwright';
import { expect, inject } from 'vitest';
import { newProfile, passFrames, redOf } from './visitor.ts';

export const SCRIPT = join(inject('built'), 'lib/element.js');
const BLINKER = '<bit-glider size="5x5" style="width: 100px; height: 100px" ATTRIBUTES>3o!</bit-glider>';
export const blinker = (attributes = '') => BLINKER.replace('ATTRIBUTES', attributes);

/** Somebody's page, with one script tag and the given body. */
export async function hostPage(body: string, options?: Parameters<typeof newProfile>[0] & { hasOtherFiles?: boolean }) {
  const page = await (await newProfile({ viewport: { width: 720, height: 620 }, ...options })).newPage();
  const html = `<!doctype html><script type="module" src="element.js"></script><body style="margin: 0">${body}`;
  await page.route('**/blog/', (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await page.route('**/element.js', (route) => route.fulfill({ path: SCRIPT }));
  await page.route('**/element-*.js', (route) => {
    const path = join(dirname(SCRIPT), basename(route.request().url()));
    return route.fulfill(options?.hasOtherFiles ? { path } : { status: 404 });
  });
  await page.route('**/block.rle', (route) => route.fulfill({ body: '2o$2o!' }));
  await page.route('**/missing.rle', (route) => route.fulfill({ status: 404 }));
  await page.goto(new URL('/blog/', inject('site')).href);
  const element = page.locator('bit-glider').first();
  return {
    page,
    element,
    generation: () => element.evaluate((each) => each.generation),
    /** Its 5x5 cells, a row a word. */
    async cells(of = element) {
      const { at } = await redOf(page, await of.screenshot());
      return [10, 30, 50, 70, 90]
        .map((y) => [10, 30, 50, 70, 90].map((x) => (at(x, y) > 127 ? 'O' : '.')).join(''))
        .join(' ');
    },
  };
}

/** Waits until it stays on one generation for 20 frames. */
export function expectHalted(page: Page, generation: () => Promise<number>) {
  const stays = async () => (await generation()) === (await passFrames(page, 20).then(generation));
  return expect.poll(stays).toBe(true);
}
