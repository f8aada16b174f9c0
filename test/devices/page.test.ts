import { expect, test } from 'vitest';
import { classicPopulation } from '../e2e/classic.ts';
import { GLIDER, moved, visit, visitBoard } from '../e2e/visitor.ts';
import { DIRECT3D, HIDEABLE, OLD_IPAD, SCARCE_MEMORY } from '../stand-ins/scripts.ts';
import { CONDITIONS } from './conditions.ts';

const viewport = { width: 640, height: 480 };

test.each(CONDITIONS)('$name: the demo runs fullscreen, and a key halts it', async ({ script }) => {
  const visitor = await visit('', { script, viewport });
  const { page } = visitor;
  await visitor.firstFrame();
  await page.mouse.move(320, 440);
  await visitor.press('Fullscreen');
  await page.waitForFunction(() => document.fullscreenElement && glSpy.draws > 200);
  await visitor.halt();
  await expect
    .poll(async () => (await visitor.population()) === classicPopulation(await visitor.generation()))
    .toBe(true);
  expect(await visitor.generation()).toBeGreaterThan(0);
  expect(await page.locator('.message').count()).toBe(0);
});

test.each(CONDITIONS)('$name: a 16384² soup reaches the kernel of $targets targets', async ({ script, targets }) => {
  const visitor = await visit('?scene=soup&size=16384x16384&speed=max', { script, viewport });
  const { page } = visitor;
  await page.waitForFunction((wanted) => glSpy.targetsByWidth[1024] === wanted, targets, { timeout: 90_000 });
  await page.getByText(/cell updates a second/).waitFor();
  await visitor.halt();
  await visitor.expectFigure('Size', '16384×16384 torus');
  expect(await page.locator('.message').count()).toBe(0);
});

test('on Direct3D the first frame needs only a small kernel, and nothing blocks for long', async () => {
  const visitor = await visit('', { script: DIRECT3D, viewport });
  await visitor.firstFrame();
  const compiles = await visitor.page.evaluate('standIn.compiles');
  const [kernel, ...more] = compiles.filter(({ isKernel }) => isKernel);
  expect([kernel.blocks, more]).toEqual([0, []]);
  expect(kernel.statements).toBeLessThanOrEqual(600);
  expect(compiles.reduce((sum, { milliseconds }) => sum + milliseconds, 0)).toBeLessThan(1000);
});

test.each(['60', 'max'])('the demo at speed=%s rests in a hidden tab, and goes on afterward', async (speed) => {
  const { page } = await visit(`?scene=soup&speed=${speed}`, { script: HIDEABLE, viewport });
  await page.waitForFunction(() => glSpy.draws > 200);
  await page.evaluate('standIn.hide(true)');
  // A hidden tab's timer fires a second later, so this compares the draws over that long.
  const restsForATick = () =>
    page.evaluate(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      const { draws } = glSpy;
      await new Promise((resolve) => setTimeout(resolve, 500));
      return glSpy.draws === draws;
    });
  await expect.poll(restsForATick).toBe(true);
  const draws = await page.evaluate('standIn.hide(false), glSpy.draws');
  await page.waitForFunction((before) => glSpy.draws > before + 100, draws);
});

test('Go to gets there in a hidden tab', async () => {
  const visitor = await visit('?scene=soup&size=4096x4096&speed=0.001', { script: HIDEABLE, viewport });
  await visitor.halt();
  await visitor.keys('g');
  await visitor.page.getByLabel('Generation to go to').fill('3000');
  await visitor.press('Go');
  await visitor.page.evaluate('standIn.hide(true)');
  await visitor.expectFigure('Generation', 3000);
});

test('a resize that exhausts the memory is refused once and for all, and the drawing comes back', async () => {
  const board = await visitBoard({ script: SCARCE_MEMORY });
  const { page } = board;
  await board.click(...GLIDER);
  await board.expectFigure('Population', 5);
  for (const round of [1, 2]) {
    await board.keys('b');
    for (const side of ['Width', 'Height']) await page.getByLabel(side).fill('30000');
    await board.press('Apply');
    await page.getByText('could not find').waitFor();
    if (round === 1) await board.expectMessage('The field is back');
    await board.keys('Escape');
  }
  await board.expectFigure('Size', '100×100 plane');
  expect(await board.cells()).toEqual(moved(GLIDER));
  expect(await page.evaluate('standIn.losses')).toBe(1);
});

test('an address that exhausts the memory gets a message over the classic scene', async () => {
  const visitor = await visit('?scene=soup&size=32768x32768', { script: SCARCE_MEMORY });
  await visitor.expectMessage('could not find 256 MiB');
  await visitor.expectFigure('Size', '640×480 torus');
  expect(await visitor.page.evaluate('standIn.losses')).toBe(1);
});

test('in Safari 16.4 the studio steps, rewinds, identifies, saves and restores', async () => {
  const board = await visitBoard({ script: OLD_IPAD });
  await board.click(...GLIDER);
  await board.keys('Space', 'Space', 'Space', 'Space', 'Space');
  await board.expectFigure('Generation', 5);
  await board.keys('Backspace', 'a');
  await board.expectFigure('Generation', 4);
  await board.press('Identify');
  await board.page.getByText(/still life/).waitFor();
  for (const choice of ['PNG of the view', 'PNG of the field', 'Animated GIF']) {
    expect((await board.download(choice)).length).toBeGreaterThan(0);
  }
  for (const dialog of ['Library', 'Recent work', 'Help']) {
    await board.choose(dialog);
    await board.keys('Escape');
  }
  await expect.poll(async () => (await board.stored('progress', 1))[0].generation).toBe(4);
  await board.page.reload();
  await board.press('Restore');
  await board.expectFigure('Generation', 4);
  expect(await board.cells()).toEqual(moved(GLIDER, 1, 1));
});
