import { expect, test } from 'vitest';
import { dropRows, HOLD_LARGE_FILES } from './large-files.ts';
import { passFrames, visit } from './visitor.ts';

test('a 50 MB file loads with progress, and can be cancelled', async () => {
  const visitor = await visit('?speed=0.001', { viewport: { width: 700, height: 500 }, script: HOLD_LARGE_FILES });
  const { page } = visitor;
  await visitor.halt();
  await dropRows(visitor, 7200);
  await visitor.press('Cancel');
  await page.evaluate('releaseFiles()');
  await page.locator('progress').waitFor({ state: 'detached' });
  await visitor.expectFigure('Population', 40_000);

  await page.evaluate(() => {
    const note = () => (window.sawProgress ||= document.querySelector('progress')?.value > 0);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await dropRows(visitor, 7200);
  await visitor.expectFigure('Population', 7200 * 3600);
  expect(await page.evaluate('sawProgress')).toBe(true);
});

// The classic scene settles before generation 10,000, and the tour then needs 40 counts of it.
test('the tour moves on once the classic scene has stagnated', { timeout: 300_000 }, async () => {
  const { page } = await visit('?speed=2000', { viewport: { width: 320, height: 240 } });
  await page.locator('.hint', { hasText: 'Soup' }).waitFor({ state: 'attached', timeout: 280_000 });
});

test('a named scene stays put, long after it has stagnated', { timeout: 300_000 }, async () => {
  const visitor = await visit('?scene=classic&speed=max', { viewport: { width: 320, height: 240 } });
  await visitor.page.getByText(/Generation [\d,]{6,}/).waitFor({ timeout: 140_000 });
  // Single steps give it the counts by which the tour would know that it has stagnated.
  await visitor.halt();
  for (let count = 0; count < 41; count++) {
    const generation = await visitor.generation();
    await visitor.keys('Space');
    await visitor.expectFigure('Generation', generation + 1);
    await visitor.expectFigure('Population', 3152);
  }
  await visitor.keys('p');
  await visitor.page.locator('.hint').waitFor({ state: 'attached' });
  expect(await visitor.page.locator('.curtain.drawn').count()).toBe(0);
  await visitor.halt();
  await visitor.expectFigure('Size', '640×480 torus');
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

test('a halted page that is not touched does no GPU work', async () => {
  const visitor = await visit('?scene=soup&size=4096x4096');
  await visitor.halt();
  await expect.poll(() => visitor.figure('Population')).toMatch(/\d/);
  await visitor.settle();
  const draws = await visitor.page.evaluate('glSpy.draws');
  await passFrames(visitor.page, 90);
  expect(await visitor.page.evaluate('glSpy.draws')).toBe(draws);
});
