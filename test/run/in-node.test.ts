import { expect, test } from 'vitest';
import { createLife, openLife } from '../../src/index.ts';

test('in Node the unbounded plane runs', async () => {
  const acorn = await openLife('bo$3bo$2o2b3o!');
  expect(await acorn.settle()).toEqual({ generation: 5206, population: 633 });
  await acorn.goTo(1e12);
  expect((await acorn.census()).slice(0, 4).map(({ name, count }) => `${count} ${name}`)).toEqual([
    '41 blinker',
    '34 block',
    '30 beehive',
    '13 glider',
  ]);
  acorn.dispose();

  const soup = await createLife({ edges: 'unbounded', width: 8, height: 8 });
  await soup.randomize({ density: 1 });
  expect([...(await soup.populations(1))]).toEqual([28]);
  soup.dispose();
});

test.each([
  { width: 8, height: 8 },
  { edges: 'unbounded', engine: 'gpu' },
  { edges: 'unbounded', rule: 'Bosco' },
])('in Node %o points to the command', async (options) => {
  await expect(createLife(options)).rejects.toMatchObject({
    code: 'no-webgl2',
    message: expect.stringContaining('bitglider run'),
  });
});
