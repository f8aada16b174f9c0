import { expect, inject, onTestFinished, test } from 'vitest';
import { type Driver, driveFirefox, driveWebKit } from '../browser/drivers.ts';
import { classicPopulation } from '../e2e/classic.ts';

const CONTROL = '\uE009';
const ENTER = '\uE007';

function visitorOf(driver: Driver) {
  const read = async (expression: string) =>
    JSON.parse(await driver.evaluate(`JSON.stringify((${expression}) ?? null)`));
  const figure = (name: string) => read(`document.querySelector('.readout .${name} dd')?.textContent`);
  const drag = (...points: number[][]) => {
    const [first, ...rest] = points.map(([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }));
    const actions = [first, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }];
    return driver.perform({ type: 'pointer', id: 'mouse', actions });
  };
  const middleOf = async (element: string) => {
    await expect.poll(() => read(`Boolean(${element})`)).toBe(true);
    const { x, y, width, height } = await read(`${element}.getBoundingClientRect()`);
    return [x + width / 2, y + height / 2];
  };
  return {
    read,
    figure,
    drag,
    middleOf,
    count: async (name: string) => Number((await figure(name))?.replaceAll(',', '')),
    chord(...keys: string[]) {
      const actions = ['keyDown', 'keyUp'].flatMap((type) => keys.map((value) => ({ type, value })));
      return driver.perform({ type: 'key', id: 'keyboard', actions });
    },
    press: async (label: string) =>
      drag(await middleOf(`[...document.querySelectorAll('button')].find((each) => each.textContent === '${label}')`)),
  };
}

test.each([
  ['Firefox', driveFirefox],
  ['WebKit', driveWebKit],
])('in %s the page runs, halts on a key, takes a stroke, cuts and pastes it, and restores it', async (_, drive) => {
  const driver = await drive();
  onTestFinished(() => driver.close());
  const { read, figure, count, chord, drag, middleOf, press } = visitorOf(driver);

  await driver.open(`${inject('site')}?scene=classic&speed=max`);
  await expect.poll(() => read('document.body.innerText')).toMatch(/Generation [1-9]/);
  await chord('x');
  await expect.poll(() => figure('rate')).toBe('halted');
  await expect.poll(async () => (await count('population')) - classicPopulation(await count('generation'))).toBe(0);

  await driver.open(`${inject('site')}?scene=learn`);
  await expect.poll(() => figure('population')).toBe('0');
  // The board glides to the middle of what the controls leave free, and would move under the stroke.
  const isCentred = `document.body.style.getPropertyValue('--inset-top') && !document.querySelector('[data-drawing]')`;
  await expect.poll(() => read(isCentred)).toBe(true);
  const [x, y] = await middleOf(`document.querySelector('.free')`);
  await drag([x + 5, y + 5], [x + 65, y + 5]);
  await expect.poll(() => count('population')).toBe(7);

  await chord(CONTROL, 'a');
  await middleOf(`document.querySelector('[aria-label=Cut]')`);
  await chord(CONTROL, 'x');
  await expect.poll(() => figure('population')).toBe('0');
  await chord(CONTROL, 'v');
  await expect.poll(() => read('document.body.innerText')).toMatch(/place/i);
  await chord(ENTER);
  await expect.poll(() => count('population')).toBe(7);

  await driver.open(inject('site'));
  await press('Restore');
  await expect.poll(() => figure('size')).toBe('100×100 plane');
  await expect.poll(() => count('population')).toBe(7);
});
