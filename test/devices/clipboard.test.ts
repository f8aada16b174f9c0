import { describe, expect, test } from 'vitest';
import { GLIDER, moved, type Visitor, visitBoard } from '../e2e/visitor.ts';
import { OLD_IPAD } from '../stand-ins/scripts.ts';

const GLIDER_RLE = 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n';

/** Another app on the same computer: a plain page with a text field. */
async function otherApp({ page }: Visitor) {
  const other = await page.context().newPage();
  await other.setContent('<textarea></textarea>');
  const field = other.locator('textarea');
  // A browser without a window sends no such event by itself.
  const leavePage = () => page.evaluate(() => dispatchEvent(new Event('blur')));
  return {
    async copy(text: string) {
      await leavePage();
      await field.fill(text);
      for (const key of ['ControlOrMeta+a', 'ControlOrMeta+c']) await field.press(key);
    },
    async paste() {
      await field.fill('');
      await field.press('ControlOrMeta+v');
      return field.inputValue();
    },
  };
}

async function selectedGlider(options: Parameters<typeof visitBoard>[0]) {
  const board = await visitBoard(options);
  const other = await otherApp(board);
  await other.copy('5o!');
  await board.page.bringToFront();
  await board.click(...GLIDER);
  await board.keys('ControlOrMeta+a');
  await board.button('Cut').waitFor();
  return { board, other };
}

async function place(board: Visitor, population: number) {
  await board.page.getByText('press Enter to place it').waitFor();
  await board.keys('Enter');
  await board.expectFigure('Population', population);
}

describe.each([
  ['in Safari', { script: OLD_IPAD }],
  ['over plain http', { isPlainHttp: true }],
])('%s', (_, options) => {
  test('Cut and Copy link reach other apps, and Paste brings the cells back', async () => {
    const { board, other } = await selectedGlider(options);
    await board.keys('ControlOrMeta+x');
    await board.expectMessage('Copied as RLE');
    await board.expectFigure('Population', 0);
    await board.press('Paste');
    await place(board, 5);
    expect(await other.paste()).toBe(GLIDER_RLE);

    await board.press('Copy link');
    await board.expectMessage('The link is copied');
    expect(await other.paste()).toMatch(/^http:.*#life=1\./);
  });
});

describe('in Safari over plain http, where a copy needs a second press', () => {
  const options = { script: OLD_IPAD, isPlainHttp: true };

  test('Ctrl+V gives the cells that were cut, until something newer is copied elsewhere', async () => {
    const { board, other } = await selectedGlider(options);
    await board.keys('ControlOrMeta+x');
    await board.expectMessage('Copied for this page');
    await board.expectFigure('Population', 0);
    await board.page.mouse.move(...board.at(51, 51));
    await board.keys('ControlOrMeta+v');
    await place(board, 5);
    expect(await board.cells()).toEqual(moved(GLIDER));

    await other.copy('3o!');
    await board.page.mouse.move(...board.at(40, 40));
    await board.keys('ControlOrMeta+v');
    await place(board, 8);
  });

  test('that press reaches other apps, with cells and with a link', async () => {
    const { board, other } = await selectedGlider(options);
    await board.press('Copy');
    await board.press('Copy now');
    expect(await other.paste()).toBe(GLIDER_RLE);
    await board.press('Copy link');
    await board.press('Copy now');
    expect(await other.paste()).toBe(board.page.url());
  });

  test('Paste asks for the text, since it may not read it', async () => {
    const board = await visitBoard(options);
    await board.choose('Paste');
    await board.page.getByLabel('paste the pattern here').fill('3o!');
    await board.press('Paste');
    await place(board, 3);
  });

  test("the benchmark's table is copied", async () => {
    const board = await visitBoard(options);
    const other = await otherApp(board);
    await board.choose('Benchmark');
    await board.press('Start');
    await board.page.getByText('naive shader |').waitFor({ timeout: 90_000 });
    await board.press('Copy');
    expect(await other.paste()).toContain('Renderer:');
  });
});
