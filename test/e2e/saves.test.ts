import { expect, test } from 'vitest';
import { copyLink } from './saving.ts';
import { GLIDER, MEDIUM, moved, secondTab, visitBoard } from './visitor.ts';

/** The guard suspects an address for ten seconds, which a busy machine can take to get as far as losing the GPU. */
const ENDLESS_PROBATION = `{
  const { setTimeout: set } = window;
  window.setTimeout = (callback, delay, ...values) => (delay === 10000 ? 0 : set(callback, delay, ...values));
}`;

test('a link carries the cells, the rule, the edges, the generation, the view and the speed, halted or running', async () => {
  const board = await visitBoard(MEDIUM);
  await board.click(...GLIDER);
  await board.keys('Space', 'Space', 'Space', 'Space', ']', 'ArrowRight');
  await board.expectFigure('Generation', 4);
  await board.settle();
  await board.page.mouse.move(333, 333);
  const [pointed, link] = [await board.figure('Cell'), await copyLink(board)];

  const other = await secondTab(board, link);
  await other.expectFigure('Generation', 4);
  await other.expectFigure('Size', '100×100 plane');
  await other.page.mouse.move(333, 333);
  await other.expectFigure('Cell', pointed);
  expect(await other.cells()).toEqual(moved(GLIDER, 1, 1));
  expect([await other.figure('Rate'), await other.page.locator('.speed .value').textContent()]).toEqual([
    'halted',
    '5/s',
  ]);

  await other.press('Run');
  const running = await copyLink(other);
  await other.keys('c');
  await expect.poll(() => other.page.url(), 'the link goes with its field').not.toContain('#');
  await other.page.goto(running);
  await other.expectFigure('Population', 5);
  await expect.poll(() => other.generation()).toBeGreaterThan(await other.generation());
});

test.each([
  ['IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };', 'store is full'],
  ['indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };', 'store is blocked'],
])('a store that fails is reported', async (script, message) => {
  const board = await visitBoard({ ...MEDIUM, script });
  await board.click([50, 50]);
  await board.expectMessage(message);
});

test('after a lost context the field is back, halted, and the address that lost it is not reopened unasked', async () => {
  const board = await visitBoard({ ...MEDIUM, script: ENDLESS_PROBATION });
  const { page } = board;
  await board.click(...GLIDER);
  await board.press('Run');
  await expect.poll(() => board.generation()).toBeGreaterThan(0);
  await page.evaluate('(window.control = glSpy.gl.getExtension("WEBGL_lose_context")).loseContext()');
  await board.expectMessage('has reset the GPU');
  const generation = await board.generation();
  await page.evaluate('control.restoreContext()');
  await board.expectMessage(`The field is back at generation ${generation}.`);
  await board.expectFigure('Rate', 'halted');
  await board.press('Reset');
  await board.expectFigure('Generation', 0);
  await board.settle();
  const { at } = await board.picture();
  expect([at(...board.at(51, 50)), at(...board.at(50, 50))]).toEqual([0, 255]);

  await page.reload();
  await board.expectMessage('brought the page down');
  await board.press('Open anyway');
  await board.expectFigure('Size', '100×100 plane');
});
