import { gzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { rleOf } from '../../src/editor/library.ts';
import { LIFE } from '../../src/formats/rules/rule-string.ts';
import { ReferenceLife } from '../../src/reference/life.ts';
import { soupCell } from '../../src/reference/soup.ts';
import { classicPopulation } from './classic.ts';
import { visit } from './visitor.ts';

const STILL = 'speed=0.001';
const SOUP = { density: 0.5, seed: 1 };

test('the page opens running the classic scene, and a key halts it and does nothing else', async () => {
  const visitor = await visit();
  const { page } = visitor;
  await page.waitForFunction(() => glSpy.draws > 200);
  expect(await page.locator('#field').evaluate((canvas) => getComputedStyle(canvas).cursor)).toBe('none');
  await visitor.keys('Shift', 'Control+b', 'F11');
  expect(await page.locator('.readout').count()).toBe(0);

  // In the studio this key would clear the field.
  await visitor.keys('c');
  await visitor.expectFigure('Size', '640×480 torus');
  await visitor.settle();
  const generation = await visitor.generation();
  expect(generation).toBeGreaterThan(0);
  await visitor.expectFigure('Population', classicPopulation(generation));

  await visitor.press('Run');
  await expect.poll(() => visitor.generation()).toBeGreaterThan(generation);
});

test('a halted page that is not touched does no GPU work', async () => {
  const visitor = await visit('?scene=soup&size=4096x4096');
  await visitor.halt();
  await expect.poll(() => visitor.figure('Population')).toMatch(/\d/);
  await visitor.settle();
  const draws = await visitor.page.evaluate('glSpy.draws');
  await visitor.page.waitForTimeout(1500);
  expect(await visitor.page.evaluate('glSpy.draws')).toBe(draws);
});

test.each([
  ['200x140', 1, 5],
  ['200x140', 2, 10],
  ['screen', 2, 1],
])('at size=%s and ratio %i every pixel is its cell', async (size, deviceScaleFactor, scale) => {
  const visitor = await visit(`?scene=soup&seed=1&size=${size}&${STILL}`, { deviceScaleFactor });
  await visitor.firstFrame();
  const { width, height, pixels } = await visitor.picture();
  const cells = new ReferenceLife({ width: width / scale, height: height / scale }, LIFE).fill((x, y) =>
    soupCell(SOUP, x, y),
  ).cells;
  const cellOf = (at: number) =>
    cells[Math.floor(at / width / scale) * (width / scale) + Math.floor((at % width) / scale)];
  expect(pixels.findIndex((red, at) => red !== 255 * cellOf(at))).toBe(-1);
});

test('after running, the pixels shown are the cells held, and at a fractional scale only their edges blend', async () => {
  const visitor = await visit('?scene=soup&seed=1&size=150x130');
  await visitor.page.waitForFunction(() => glSpy.draws > 150);
  await visitor.halt();
  await visitor.settle();
  const live = new Set(await visitor.cells());
  const [free, picture] = [await visitor.freeArea(), await visitor.picture()];
  const scale = free.height / 130;
  expect(scale % 1).toBeGreaterThan(0.05);
  const [left, top] = [Math.round(free.x - 75 * scale), Math.round(free.y - 65 * scale)];
  for (let y = 0; y < 130; y++) {
    for (let x = 0; x < 150; x++) {
      const inner = [Math.ceil(left + x * scale), Math.floor(left + (x + 1) * scale) - 1].map((at) =>
        picture.at(at, top + (y + 0.5) * scale),
      );
      if (inner.some((red) => red !== (live.has(`${x},${y}`) ? 255 : 0)))
        expect.fail(`Cell ${x}, ${y} shows as ${inner}.`);
    }
  }
  expect(picture.pixels.some((red) => red > 40 && red < 215)).toBe(true);
});

test('a lone glider shows on a huge field, and is sharp in its far corner', async () => {
  const visitor = await visit(`?${STILL}`);
  await visitor.halt();
  await visitor.pick('far.rle', '#CXRLE Pos=16380,16380\nx = 3, y = 3, rule = B3/S23:T32768,32768\nbo$2bo$3o!');
  await visitor.expectFigure('Population', 5);
  await visitor.settle();
  const free = await visitor.freeArea();
  const far = await visitor.picture();
  const corner = [-3, -2, -1].flatMap((dy) =>
    [-3, -2, -1].map((dx) => far.at(free.x + free.height / 2 + dx + 1, free.y + free.height / 2 + dy + 1)),
  );
  expect(Math.max(...corner)).toBeGreaterThan(35);

  await visitor.keys('f');
  await visitor.settle();
  const scale = free.height / 27;
  const near = await visitor.picture();
  const rows = [-1, 0, 1].map((y) => [-1, 0, 1].map((x) => near.at(free.x + x * scale, free.y + y * scale)));
  expect(rows).toEqual([
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 255],
  ]);
  await visitor.page.mouse.move(free.x + scale, free.y + scale);
  await visitor.expectFigure('Cell', '32766, 32766');
});

test('a dropped file runs, and a bad one is located while the field runs on', async () => {
  const visitor = await visit();
  await visitor.halt();
  await visitor.drop('gun.rle', `#N <b>Gun</b>\r\nx = 36, y = 9\r\n${rleOf('Gosper glider gun')}`);
  await visitor.expectFigure('Size', 'unbounded');
  await expect.poll(() => visitor.generation()).toBeGreaterThan(30);

  await visitor.drop('bad.rle', 'x = 3, y = 1\no?o!');
  await visitor.expectMessage(/bad\.rle was not opened\. Line 2, column 2/);
  const generation = await visitor.generation();
  await expect.poll(() => visitor.generation()).toBeGreaterThan(generation);
  await visitor.keys('i');
  expect(await visitor.page.locator('.facts dd').first().textContent()).toBe('<b>Gun</b>');
});

test('text pasted into the demo runs in it', async () => {
  const visitor = await visit();
  await visitor.firstFrame();
  await visitor.paste('[code]x = 3, y = 1, rule = HighLife\n3o!\n#C [[ PASTE ]][/code]');
  await visitor.expectMessage('PASTE');
  await visitor.page.waitForTimeout(300);
  await visitor.keys('x');
  await visitor.expectFigure('Rule', 'B36/S23');
});

test('a 50 MB file loads with progress, and can be cancelled', async () => {
  const visitor = await visit(`?${STILL}`, { viewport: { width: 700, height: 500 } });
  await visitor.halt();
  const dropLarge = () =>
    visitor.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(7200).fill(`${'ob'.repeat(3600)}$\n`), 'large.rle'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    });
  await dropLarge();
  await visitor.press('Cancel');
  await visitor.page.locator('progress').waitFor({ state: 'detached' });
  await visitor.expectFigure('Population', 40_000);
  await dropLarge();
  await visitor.page.waitForFunction(() => document.querySelector('progress')?.value > 0);
  await visitor.expectFigure('Population', 7200 * 3600);
});

test.each([
  ['?size=big', 'size=big is not understood'],
  ['?rule=R5,C0,M1,S34..58,B34..45,NM', 'Larger than Life'],
  ['?scene=soup&size=131072x131072', /needs 4 GiB\. This device allows up to \d+×\d+/],
  ['#life=1.AAAA', 'This link is damaged'],
])('%s gets a message over the classic scene', async (address, message) => {
  const visitor = await visit(address);
  await visitor.expectMessage(message);
  await visitor.halt();
  await visitor.expectFigure('Size', '640×480 torus');
});

test('without WebGL2 the page says so', async () => {
  const { page } = await visit('', { script: 'HTMLCanvasElement.prototype.getContext = () => null;' });
  expect(await page.getByRole('alert').textContent()).toContain('needs WebGL2');
});

test('the demo holds a Wake Lock, goes fullscreen, and halts on leaving it', async () => {
  const script =
    'window.locks = 0; if (navigator.wakeLock) navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });';
  const visitor = await visit('', { script });
  const { page } = visitor;
  await page.waitForFunction(() => locks === 1 && glSpy.draws > 50);
  await page.mouse.move(500, 660);
  await visitor.press('Fullscreen');
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
  await visitor.expectFigure('Rate', 'halted');
  expect(await page.evaluate('locks')).toBe(0);
});

test('a 16384² soup at full speed shows its rate, and a tap gives a Stop button', async () => {
  const visitor = await visit('?scene=soup&size=16384x16384&speed=max', {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 360, height: 640 },
  });
  await visitor.page.getByText(/cell updates a second/).waitFor({ timeout: 90_000 });
  await visitor.page.touchscreen.tap(100, 200);
  await visitor.button('Stop').tap();
  await visitor.expectFigure('Rate', 'halted');
});

test('with reduced motion the demo starts halted and says why', async () => {
  const visitor = await visit('', { reducedMotion: 'reduce' });
  await visitor.expectMessage('reduced motion');
  await visitor.expectFigure('Population', 40_000);
});

test('the tour moves on once the classic scene has stagnated, but a named scene stays put', async () => {
  const viewport = { width: 480, height: 360 };
  const [touring, named] = [
    await visit('?speed=2000', { viewport }),
    await visit('?scene=classic&speed=2000', { viewport }),
  ];
  await touring.page.locator('.hint', { hasText: 'Soup' }).waitFor({ state: 'attached', timeout: 100_000 });
  await touring.page.close();
  await named.page.waitForTimeout(3000);
  await named.halt();
  await named.expectFigure('Size', '640×480 torus');
  await named.expectFigure('Population', 3152);
});

test('the first frame needs at most 80 KB of gzipped JavaScript', async () => {
  const site = inject('site');
  const { page } = await visit('', {
    script:
      'WebGL2RenderingContext.prototype.scissor = ((scissor) => function (...values) { if (!this.getParameter(this.FRAMEBUFFER_BINDING)) window.firstFrame ??= performance.now(); scissor.apply(this, values); })(WebGL2RenderingContext.prototype.scissor);',
  });
  await page.waitForFunction(() => window.firstFrame);
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name, startTime }) => name.endsWith('.js') && startTime < firstFrame)
      .map(({ name }) => name),
  );
  const sizes = await Promise.all(
    scripts.map(async (name) => gzipSync(await (await fetch(new URL(name, site))).arrayBuffer()).length),
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(80_000);
});
