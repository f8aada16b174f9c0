import { expect, test } from 'vitest';
import { describePixelRatio } from './pixel-ratio.ts';
import { MEDIUM, visitBoard } from './visitor.ts';

describePixelRatio(1);

test('a fast stroke has no gaps, going back does not toggle, and one undo takes it all', async () => {
  const board = await visitBoard(MEDIUM);
  await board.drag([30, 50], [60, 50], [35, 50]);
  await board.expectFigure('Population', 31);
  await board.keys('e');
  await board.drag([40, 45], [40, 55]);
  await board.expectFigure('Population', 30);
  await board.keys('ControlOrMeta+z', 'ControlOrMeta+z');
  await board.expectFigure('Population', 0);
});

test('drawing works while the field runs', async () => {
  const board = await visitBoard(MEDIUM);
  await board.press('Run');
  await expect.poll(() => board.generation()).toBeGreaterThan(0);
  await board.drag([30, 50], [60, 50]);
  await expect.poll(() => board.figure('Population')).not.toBe('0');
  expect(await board.figure('Rate')).not.toBe('halted');
});

test('a selection is moved, turned, flipped, copied as RLE, cut, filled and cleared', async () => {
  const board = await visitBoard(MEDIUM);
  await board.drag([50, 50], [52, 50]);
  await board.click([50, 51]);
  await board.keys('s');
  await board.drag([50, 50], [52, 52]);
  await board.drag([51, 51], [45, 48], [41, 41]);
  await expect.poll(() => board.cells()).toEqual(['40,40', '41,40', '42,40', '40,41']);
  // Otherwise the 0 below could be the count from before anything was drawn.
  await board.expectFigure('Population', 4);
  await board.keys('>', 'y', 'ControlOrMeta+x');
  await board.expectFigure('Population', 0);
  expect(await board.clipboard()).toBe('x = 3, y = 3, rule = B3/S23\n2bo$2bo$b2o!\n');
  await board.press('Fill');
  await board.expectFigure('Population', 9);
  await board.keys('Delete');
  await board.expectFigure('Population', 0);
});

test('the keyboard alone draws a blinker, and a screen reader hears each cell', async () => {
  const board = await visitBoard(MEDIUM);
  const news = () => board.page.locator('#cursor-news').textContent();
  await board.keys('k', 't', 'ArrowRight', 't', 'ArrowRight', 't', 'ArrowLeft', 'ArrowUp');
  await expect
    .poll(news)
    .toMatch(/^Column 51, row \d+\. This empty cell has 3 live neighbours, so a cell is born here/);
  await board.keys('Shift+ArrowDown', 'Delete');
  await board.expectFigure('Population', 2);
});

test('on a 360 px phone a tap draws, a pinch zooms without drawing, and every control is in reach', async () => {
  const board = await visitBoard({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });
  const { page } = board;
  await page.touchscreen.tap(...board.at(50, 50));
  await board.expectFigure('Population', 1);

  const touch = await page.context().newCDPSession(page);
  const [x, y] = board.at(50, 50);
  const fingers = (spread: number) => [-spread, spread].map((dx, id) => ({ x: x + dx, y, id }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(90) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.touchscreen.tap(x + 84, y);
  await expect.poll(() => board.cells()).toEqual(['50,50', '51,50']);

  const boxes = await page
    .locator('.dock button:visible, .panel button:visible')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  expect(boxes.length).toBeGreaterThan(12);
  expect(
    boxes.filter(
      (box) =>
        box.left < 0 ||
        box.right > 360 ||
        box.top < 280 ||
        box.bottom > 640 ||
        box.height < 44 ||
        boxes.some((other) => overlap(box, other)),
    ),
  ).toEqual([]);
});
