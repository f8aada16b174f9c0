import { expect, inject, test } from 'vitest';
import { GLIDER, moved, redOf, Visitor, visit, visitBoard } from './visitor.ts';

async function secondTab({ page }: Visitor, address: string) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(address, inject('site')).href);
  return new Visitor(tab);
}

async function copyLink(visitor: Visitor) {
  await visitor.press('Copy link');
  await visitor.expectMessage('The link is copied');
  return visitor.clipboard();
}

/** Waits until the store holds so many saves, and a moment more for the latest stroke. */
async function expectSaves({ page }: Visitor, count: number) {
  await page.waitForTimeout(800);
  const saves = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open('bitglider').onsuccess = ({ target }) => {
            target.result.transaction('autosave').objectStore('autosave').getAllKeys().onsuccess = (event) =>
              resolve(event.target.result.filter((key) => key.startsWith('summary')).length);
          };
        }),
    );
  await expect.poll(saves).toBe(count);
}

test('a link carries the cells, the rule, the edges, the generation and the view', async () => {
  const board = await visitBoard({ reducedMotion: 'reduce' });
  await board.click(...GLIDER);
  await board.keys('Space', 'Space', 'Space', 'Space', ']', 'ArrowRight');
  await board.expectFigure('Generation', 4);
  await board.page.mouse.move(333, 333);
  const [pointed, link] = [await board.figure('Cell'), await copyLink(board)];

  const other = await secondTab(board, link);
  await other.expectFigure('Generation', 4);
  await other.expectFigure('Size', '100×100 plane');
  await other.page.mouse.move(333, 333);
  await other.expectFigure('Cell', pointed);
  expect(await other.cells()).toEqual(moved(GLIDER, 1, 1));
});

test('an untouched soup is just its seed, and a touched one too big for a link offers the file', async () => {
  const visitor = await visit('?scene=soup&size=2048x2048', { reducedMotion: 'reduce' });
  await visitor.expectMessage('reduced motion');
  await visitor.expectFigure('Generation', 0);
  await visitor.keys('Space');
  await visitor.expectFigure('Generation', 1);
  await expect.poll(() => visitor.figure('Population')).toMatch(/\d/);
  const [population, link] = [await visitor.figure('Population'), await copyLink(visitor)];
  expect(link.length).toBeLessThan(300);
  const other = await secondTab(visitor, link);
  await other.expectFigure('Population', population);

  await other.page.mouse.click(500, 350);
  await other.press('Copy link');
  await other.expectMessage('too big for a link');
  await Promise.all([other.page.waitForEvent('download'), other.press('Save RLE')]);
});

test('work is one click away after a reload, whatever the demo, a link and a second tab did meanwhile', async () => {
  const board = await visitBoard();
  await board.click(...GLIDER);
  await board.keys('Space', 'Space', 'Space', 'Space');
  await board.expectFigure('Generation', 4);
  await expectSaves(board, 1);
  const linked = await secondTab(board, await copyLink(board));
  await linked.halt();
  await expectSaves(linked, 1);
  await linked.page.close();

  await board.page.goto(inject('site'));
  await board.press('Restore');
  await board.expectFigure('Generation', 4);
  expect(await board.cells()).toEqual(moved(GLIDER, 1, 1));
  await board.press('Reset');
  await board.expectFigure('Generation', 0);
  expect(await board.cells()).toEqual(moved(GLIDER));

  await expectSaves(board, 1);

  const other = await secondTab(board, '?scene=learn');
  await other.expectFigure('Population', 0);
  await other.page.mouse.click(300, 300);
  await expectSaves(other, 2);
});

test.each([
  ['IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };', 'store is full'],
  ['indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };', 'store is blocked'],
])('a store that fails is reported', async (script, message) => {
  const board = await visitBoard({ script });
  await board.click([50, 50]);
  await board.expectMessage(message);
});

test('after a lost context the field is back, halted, and the address that lost it is not reopened unasked', async () => {
  const board = await visitBoard();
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

test('the view, the field and an animation are exported', async () => {
  const board = await visitBoard();
  await board.click(...GLIDER);
  await board.expectFigure('Population', 5);
  const view = await redOf(board.page, await board.download('PNG of the view'));
  expect([view.width, view.at(...board.at(51, 50)), view.at(...board.at(50, 50))]).toEqual([1000, 0, 255]);
  const field = await redOf(board.page, await board.download('PNG of the field'));
  expect([field.width, field.at(51, 50), field.pixels.filter((red) => red === 0).length]).toEqual([100, 0, 5]);
  expect((await board.download('Animated GIF')).toString('latin1', 0, 6)).toBe('GIF89a');
});

test('a soup that was jumped to generation 10¹² opens there again, from its link and from its autosave', async () => {
  const board = await visitBoard({ reducedMotion: 'reduce' });
  const { page } = board;
  await board.keys('u');
  await page.getByLabel('Seed').fill('3');
  await board.press('Replace the field');
  await expect.poll(() => board.figure('Population')).toMatch(/^\d,\d+$/);
  await board.keys('g');
  await page.getByLabel('Generation to go to').fill('1e12');
  await board.press('Go');
  await board.expectFigure('Generation', 1e12);
  const cells = await board.cells();
  await expectSaves(board, 1);

  const linked = await secondTab(board, await copyLink(board));
  await linked.expectFigure('Generation', 1e12);
  expect(await linked.cells()).toEqual(cells);
  await linked.page.close();
  await page.reload();
  await board.press('Restore');
  await board.expectFigure('Generation', 1e12);
  expect(await board.cells()).toEqual(cells);
});
