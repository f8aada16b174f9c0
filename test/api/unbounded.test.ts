import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import { createLife, openLife, parsePattern } from '../../src/index.ts';
import { ReferenceLife } from '../../src/reference/life.ts';
import { soupCell } from '../../src/reference/soup.ts';
import { expectSameCells } from '../gpu/expect-cells.ts';
import { GLIDER, gliderAt, lifeWith, liveCells } from './live-cells.ts';

// The GPU's window on the unbounded plane. Left to choose, these fields would go to HashLife.

test.each([
  ['R-pentomino', 'b2o$2o$bo!', 1103, 116],
  ['acorn', 'bo$3bo$2o2b3o!', 5206, 633],
])('the %s on the unbounded plane', async (_, rle, generation, population) => {
  const life = await openLife(rle, { engine: 'gpu' });
  await life.step(generation);
  expect(await life.population()).toBe(population);
  life.dispose();
});

test('a lone glider flies on in a field that stays small', async () => {
  const life = await lifeWith(GLIDER, { edges: 'unbounded', engine: 'gpu', memoryBudget: 2 ** 17 }, { x: -1e9, y: 5 });
  await life.step(8000);
  expect(await liveCells(life)).toEqual(gliderAt(-1e9 + 2000, 2005));
});

test.each(['B2/S', 'B1/S1V', 'B017/S1', '/2/3', 'B2/S:T0,21', 'B2/S:T32,0', 'B2/S:P21,0'])(
  '%s grows at the speed of light and is never wrapped or clipped',
  (text) =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 60, max: 70 }), async (seed, generations) => {
        const { rule, surface } = parseRule(text);
        const soup = { density: 0.4, seed };
        const [width, height] = [surface?.width, surface?.height].map((side = Infinity) =>
          side < Infinity ? side : 9,
        );
        const [x, y] = [width, height].map((side) => (side === 9 ? -75 : 0));
        const area = { x, y, width: width - 2 * x, height: height - 2 * y };
        // The budget leaves so little margin that the field has to be moved on the way.
        const memoryBudget = rule.states > 2 ? 50_000 : 25_000;
        const life = await createLife({
          rule: text,
          width,
          height,
          memoryBudget,
          engine: 'gpu',
          ...(!surface && { edges: 'unbounded' }),
        });
        await life.randomize(soup);
        await life.step(generations);
        const reference = new ReferenceLife({ ...area, edges: surface?.edges ?? 'plane' }, rule).fill((column, row) =>
          column + x >= 0 && column + x < width && row + y >= 0 && row + y < height
            ? soupCell(soup, column + x, row + y)
            : 0,
        );
        expectSameCells(await life.read(area), reference.step(generations).cells, area.width);
        life.dispose();
      }),
      { seed: 1, numRuns: 2, endOnFailure: true },
    ),
);

test('a field that can grow no more stops on an exact generation and says why', async () => {
  const life = await lifeWith(GLIDER, { edges: 'unbounded', engine: 'gpu', memoryBudget: 2 ** 16 });
  await life.place(parsePattern('2o$2o!'), { x: -10, y: 0 });
  await expect(life.step(100_000)).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringMatching(/^Stopped at generation \d+: .* cannot grow beyond the 64 KiB/),
  });
  const roomy = await lifeWith(GLIDER, { edges: 'unbounded' });
  await roomy.step(life.generation);
  expect(life.generation).toBeGreaterThan(1000);
  expect((await liveCells(life)).slice(4)).toEqual(await liveCells(roomy));
});

test('a pattern placed too far from the rest is refused, and the rest is kept', async () => {
  const life = await openLife(GLIDER, { engine: 'gpu' });
  await expect(life.place(parsePattern('o!'), { x: 1e8, y: 0 })).rejects.toMatchObject({ code: 'too-large' });
  expect(await liveCells(life)).toEqual(gliderAt(0, 0));
});

test('soup may replace a pattern that lies too far off to share a window with it', async () => {
  const life = await lifeWith(GLIDER, { edges: 'unbounded', engine: 'gpu', width: 64, height: 64 }, { x: 1e5, y: 1e5 });
  await life.randomize({ density: 1 });
  expect(await life.bounds()).toEqual({ x: 0, y: 0, width: 64, height: 64 });
});
