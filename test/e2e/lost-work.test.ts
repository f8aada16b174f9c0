import { expect, test } from 'vitest';
import { dropRows, HOLD_LARGE_FILES } from './large-files.ts';
import { moved, secondTab, type Visitor, visit, visitBoard } from './visitor.ts';

const viewport = { width: 720, height: 540 };
const block = (x: number, y: number) => [
  [x, y],
  [x + 1, y],
  [x, y + 1],
  [x + 1, y + 1],
];
/** Nothing that waits for a timer, or for the page to close, gets to save. */
const NO_SECOND_CHANCE = `{
  const { setTimeout: set } = window;
  window.setTimeout = (callback, delay, ...values) => ([300, 3000].includes(delay) ? 0 : set(callback, delay, ...values));
  addEventListener('visibilitychange', (event) => event.stopImmediatePropagation(), true);
}`;

async function reloadAndRestore(visitor: Visitor) {
  await visitor.page.reload();
  await visitor.press('Restore');
  await expect.poll(() => visitor.button('Undo').isEnabled()).toBe(true);
}

async function goTo(visitor: Visitor, generation: number | string) {
  await visitor.keys('g');
  await visitor.page.getByLabel('Generation to go to').fill(String(generation));
  await visitor.press('Go');
}

test('an edit is in the store as soon as it shows, running or halted', async () => {
  const board = await visitBoard({ viewport, script: NO_SECOND_CHANCE });
  await board.click(...block(45, 45));
  await board.press('Run');
  await expect.poll(() => board.generation()).toBeGreaterThan(0);
  await board.paste('2o$2o!');
  await board.page.getByText('to place it').waitFor();
  await board.click([55, 55]);
  await board.expectFigure('Population', 8);
  await reloadAndRestore(board);
  await board.expectFigure('Population', 8);

  await board.click([40, 50]);
  await board.expectFigure('Population', 9);
  await reloadAndRestore(board);
  await board.expectFigure('Population', 9);
});

test("a second tab never costs the first its drawing, and a reload offers a tab's own work", async () => {
  const first = await visitBoard({ viewport });
  await first.click(...block(45, 45));
  await first.expectFigure('Population', 4);

  const second = await secondTab(first, '?scene=learn');
  await second.press('Restore');
  await second.expectFigure('Population', 4);
  await second.keys('ControlOrMeta+z', 'ControlOrMeta+z');
  await second.expectFigure('Population', 2);
  await second.page.mouse.click(...first.at(55, 55));
  await second.expectFigure('Population', 3);

  await first.page.bringToFront();
  await reloadAndRestore(first);
  expect(await first.cells()).toEqual(moved(block(45, 45)));
  await second.page.bringToFront();
  await reloadAndRestore(second);
  await second.expectFigure('Population', 3);
  await second.stored('summary', 2);
});

test('a reload keeps branches, whole strokes, the slider and the view', async () => {
  const board = await visitBoard({ viewport });
  const { page } = board;
  await goTo(board, 20);
  await board.expectFigure('Generation', 20);
  await board.click(...block(45, 45));
  await goTo(board, 10);
  await board.expectFigure('Generation', 10);
  await page.mouse.move(...board.at(50, 55));
  await page.mouse.down();
  for (const population of [1, 2, 3]) {
    await page.mouse.move(...board.at(49 + population, 55));
    await board.expectFigure('Population', population);
  }
  await page.mouse.up();
  await board.keys(']', 'ArrowRight');
  await board.settle();
  await page.mouse.move(222, 222);
  const pointed = await board.figure('Cell');
  await expect.poll(async () => (await board.stored('progress', 1))[0].look.zoom).toBe(16);

  await reloadAndRestore(board);
  await page.mouse.move(222, 222);
  await board.expectFigure('Cell', pointed);
  await board.press('Undo');
  await board.expectFigure('Population', 0);
  const slider = page.getByRole('slider', { name: 'Generation' });
  expect(await slider.getAttribute('max')).toBe('20');
  await slider.fill('20');
  await board.expectFigure('Population', 4);
});

test('of two files dropped in turn the later wins, however slow the first is', async () => {
  const visitor = await visit('?speed=0.001', { viewport, script: HOLD_LARGE_FILES });
  const { page } = visitor;
  await visitor.halt();
  await dropRows(visitor, 200);
  await page.waitForFunction(() => window.largeFileAsked);
  await visitor.drop('block.rle', '2o$2o!');
  await visitor.expectFigure('Population', 4);
  await page.evaluate('releaseFiles()');
  await page.waitForFunction(() => window.largeFileRead && !document.querySelector('progress'));
  expect(await visitor.cells()).toEqual(moved(block(0, 0)));
});

/** While `holdReads` is set, no fence is ever seen. */
const HOLD_READS = `{
  const { getSyncParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getSyncParameter = function (...values) {
    return window.holdReads ? this.UNSIGNALED : getSyncParameter.apply(this, values);
  };
}`;

test('Cut clears what was selected when it was pressed, whatever is selected meanwhile', async () => {
  const board = await visitBoard({ viewport, script: HOLD_READS });
  await board.click(...block(45, 45), ...block(55, 45));
  await board.expectFigure('Population', 8);
  await board.keys('s');
  await board.drag([44, 44], [47, 47]);
  await board.page.evaluate('holdReads = true');
  await board.keys('ControlOrMeta+x');
  await board.drag([54, 44], [57, 47]);
  await board.page.evaluate('holdReads = false');
  await board.expectFigure('Population', 4);
  expect(await board.cells()).toEqual(moved(block(55, 45)));
});

test('Escape, Halt and Reset each stop a journey without end, and Rate does not call it halted', async () => {
  const visitor = await visit('?speed=0.001', { viewport });
  await visitor.halt();
  // Under Seeds it never settles, and on a torus HashLife cannot jump ahead.
  await visitor.pick('r.rle', 'x = 3, y = 3, rule = B2/S:T64,64\nb2o$2o$bo!');
  await visitor.expectFigure('Population', 5);
  for (const stop of [() => visitor.keys('Escape'), () => visitor.press('Halt'), () => visitor.press('Reset')]) {
    await goTo(visitor, '1e12');
    await visitor.expectFigure('Rate', 'busy');
    await stop();
    await visitor.expectFigure('Rate', 'halted');
  }
  await visitor.expectFigure('Generation', 0);
});
