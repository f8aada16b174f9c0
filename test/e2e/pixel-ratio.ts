import { describe, expect, test } from 'vitest';
import { GLIDER, moved, visitBoard } from './visitor.ts';

export const describePixelRatio = (deviceScaleFactor: number) =>
  describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test('a glider is drawn, stepped, undone and pasted, survives a resize, and a second file resets', async () => {
      const board = await visitBoard({ deviceScaleFactor });
      await board.click(...GLIDER);
      await board.keys('Space', 'Space', 'Space', 'Space');
      await board.expectFigure('Generation', 4);
      expect(await board.cells()).toEqual(moved(GLIDER, 1, 1));

      await board.press('Undo');
      await board.expectFigure('Generation', 0);
      await board.press('Undo');
      await board.expectFigure('Population', 4);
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
