import { describe, expect, test } from 'vitest';
import { GLIDER, moved, visit, visitBoard } from './visitor.ts';

describe.each([1, 2])('at pixel ratio %i', (deviceScaleFactor) => {
  test('a glider is drawn, stepped, undone and pasted, survives a resize, and a second file resets', async () => {
    const board = await visitBoard({ deviceScaleFactor });
    await board.click(...GLIDER);
    await board.keys('Space', 'Space', 'Space', 'Space');
    await board.expectFigure('Generation', 4);
    expect(await board.cells()).toEqual(moved(GLIDER, 1, 1));

    await board.press('Undo');
    await board.expectFigure('Population', 4);
    await board.expectFigure('Generation', 0);
    await board.press('Redo');

    await board.paste('x = 3, y = 1, rule = B3/S23\n3o!');
    await board.page.getByText('to place it').waitFor();
    await board.click([40, 40]);
    await board.expectFigure('Population', 8);
    await board.page.setViewportSize({ width: 500, height: 900 });
    expect(await board.cells()).toEqual(['39,40', '40,40', '41,40', ...moved(GLIDER)]);

    await board.pick('first.rle', '2o$2o!');
    await board.expectFigure('Population', 4);
    await board.pick('second.cells', '!Name: R\n.OO\nOO\n.O\n');
    await board.expectFigure('Population', 5);
    await board.press('Run');
    await expect.poll(() => board.generation()).toBeGreaterThan(2);
    await board.press('Reset');
    await board.expectFigure('Generation', 0);
    expect(await board.cells()).toEqual(['1,0', '2,0', '0,1', '1,1', '1,2']);
  });

  test('a click at (125, 75) on a board placed at (100, 50) sets cell (2, 2)', async () => {
    const board = await visitBoard({ deviceScaleFactor });
    const { mouse } = board.page;
    const [left, top] = board.at(-0.5, -0.5).map(Math.round);
    await mouse.move(300, 300);
    await mouse.down({ button: 'right' });
    await mouse.move(300 + 100 - left, 300 + 50 - top);
    await mouse.up({ button: 'right' });
    await mouse.click(125, 75);
    await board.expectFigure('Population', 1);
    expect(await board.cells()).toEqual(['2,2']);
    const { at } = await board.picture();
    expect([125, 118, 132].map((x) => at(x * deviceScaleFactor, 75 * deviceScaleFactor))).toEqual([0, 255, 255]);
  });
});

test('a fast stroke has no gaps, going back does not toggle, and one undo takes it all', async () => {
  const board = await visitBoard();
  await board.drag([30, 50], [60, 50], [35, 50]);
  await board.expectFigure('Population', 31);
  await board.keys('e');
  await board.drag([40, 45], [40, 55]);
  await board.expectFigure('Population', 30);
  await board.keys('ControlOrMeta+z', 'ControlOrMeta+z');
  await board.expectFigure('Population', 0);
});

test('drawing works while the field runs', async () => {
  const board = await visitBoard();
  await board.press('Run');
  await expect.poll(() => board.generation()).toBeGreaterThan(0);
  await board.drag([30, 50], [60, 50]);
  await expect.poll(() => board.figure('Population')).not.toBe('0');
  expect(await board.figure('Rate')).not.toBe('halted');
});

test('a selection is moved, turned, flipped, copied as RLE, cut, filled and cleared', async () => {
  const board = await visitBoard();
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

test('size, rule and edges change with the cells kept, and a cut is asked about and can be undone', async () => {
  const board = await visitBoard();
  const { page } = board;
  await board.drag([40, 50], [59, 50]);
  await board.keys('b');
  await page.getByLabel('Rule', { exact: true }).fill('B9');
  await board.press('Apply');
  await page.getByText('is not a rule').waitFor();
  await page.getByLabel('Rule', { exact: true }).fill('HighLife');
  await page.getByRole('combobox', { name: 'Edges' }).selectOption('torus');
  await page.getByLabel('Width').fill('12');
  await board.press('Apply');
  await board.press('Cut them off');
  await board.expectFigure('Size', '12×100 torus');
  await board.expectFigure('Rule', 'B36/S23');
  await board.expectFigure('Population', 12);
  await board.press('Undo');
  await board.expectFigure('Population', 20);
  await board.press('Clear');
  await board.expectFigure('Population', 0);
  await board.press('Undo');
  await board.expectFigure('Population', 20);
});

test('the keyboard alone draws a blinker, and a screen reader hears each cell', async () => {
  const board = await visitBoard();
  const news = () => board.page.locator('#cursor-news').textContent();
  await board.keys('k', 't', 'ArrowRight', 't', 'ArrowRight', 't', 'ArrowLeft', 'ArrowUp');
  await expect
    .poll(news)
    .toMatch(/^Column 51, row \d+\. This empty cell has 3 live neighbours, so a cell is born here/);
  await board.keys('Shift+ArrowDown', 'Delete');
  await board.expectFigure('Population', 2);
});

test('Explain gives the reason for the cell pointed at, and every lesson opens', async () => {
  const board = await visitBoard();
  const { page } = board;
  await board.press('Lessons');
  await board.expectFigure('Population', 7);
  await board.settle();
  const free = await board.freeArea();
  await page.mouse.move(free.x - 50, free.y - 50);
  await page.getByText('has 5 live neighbours and needs 2 or 3, so it dies of overcrowding').waitFor();
  for (const title of ['All at once', 'A still life', 'An oscillator', 'The glider', 'The gun', 'Edges']) {
    await board.press('Next');
    await page.getByRole('heading', { name: title }).waitFor();
  }
  await board.expectFigure('Size', '14×14 plane');
  await board.press('None');
  await board.expectFigure('Size', 'unbounded');
});

test('a library pattern is found, identified, charted, jumped ahead and scrubbed back', async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.halt();
  await visitor.press('Library');
  await page.keyboard.type('eppstein');
  await visitor.press('Open Weekender');
  await visitor.press('Inspect');
  await expect.poll(() => visitor.figure('Size')).toBe('unbounded');
  await expect.poll(() => visitor.generation()).toBeGreaterThan(40);
  await visitor.press('Identify');
  await page.getByText('A spaceship flying up at 2c/7').waitFor();
  const [csv] = await Promise.all([page.waitForEvent('download'), visitor.press('CSV')]);
  expect(csv.suggestedFilename()).toBe('Weekender.csv');
  await page.locator('.chart canvas').waitFor();

  await visitor.keys('g');
  await page.getByLabel('Generation to go to').fill('7e11');
  await visitor.press('Go');
  await page.getByText('at 0, -200000000000').waitFor();
  await page.getByRole('slider', { name: 'Generation' }).fill('14');
  await page.getByText('at 0, -4').waitFor();
  await visitor.keys('Backspace');
  await visitor.expectFigure('Generation', 13);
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
  await page.touchscreen.tap(x + 60, y);
  await expect.poll(() => board.cells()).toEqual(['50,50', '52,50']);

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

test('rotating, a new pixel ratio and a hidden tab keep every cell', async () => {
  const board = await visitBoard();
  const { page } = board;
  await board.click(...GLIDER);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 700,
    height: 1000,
    deviceScaleFactor: 1.5,
    mobile: false,
  });
  await page.waitForFunction(() => document.querySelector('canvas').width === 1050);
  for (const state of ['frozen', 'active']) await devtools.send('Page.setWebLifecycleState', { state });
  expect(await board.cells()).toEqual(moved(GLIDER));
});

test('undoing an edit in the past brings back what it displaced, and lifted cells do not outlive their field', async () => {
  const board = await visitBoard();
  await board.keys('Space');
  await board.expectFigure('Generation', 1);
  await board.drag([40, 50], [49, 50]);
  await board.keys('Backspace');
  await board.click([55, 55]);
  await board.expectFigure('Population', 1);
  await board.keys('ControlOrMeta+z');
  await board.expectFigure('Population', 0);
  await board.keys('Space');
  await board.expectFigure('Population', 10);

  await board.keys('ControlOrMeta+a');
  await board.press('Move');
  await board.page.getByText('to place it').waitFor();
  await board.keys('Space');
  await board.page.getByText('to place it').waitFor({ state: 'detached' });
});

test('undoing a load brings back the view, and the keyboard places a library pattern', async () => {
  const board = await visitBoard();
  await board.pick('block.rle', '2o$2o!');
  await board.expectFigure('Population', 4);
  await board.press('Undo');
  await board.expectFigure('Population', 0);
  await board.settle();
  await board.page.mouse.move(...board.at(45, 47));
  await board.expectFigure('Cell', '45, 47');

  await board.button('Library').press('Enter');
  await board.button('Add Glider to the field').press('Enter');
  await board.keys('ArrowLeft', 'Enter');
  await board.expectFigure('Population', 5);
});
