import { createLife, type Life, type LifeOptions, parsePattern } from '../../src/index.ts';

/** Every live [x, y], in reading order. */
export async function liveCells(life: Life) {
  const bounds = await life.bounds();
  if (!bounds) return [];
  const states = [...(await life.read(bounds))];
  return states.flatMap((state, at) =>
    state ? [[bounds.x + (at % bounds.width), bounds.y + Math.floor(at / bounds.width)]] : [],
  );
}

export async function lifeWith(rle: string, options: LifeOptions, at = { x: 0, y: 0 }) {
  const life = await createLife(options);
  await life.place(parsePattern(rle), at);
  return life;
}

export const GLIDER = 'bo$2bo$3o!';
export const gliderAt = (x: number, y: number) =>
  parsePattern(GLIDER)
    .cells()
    .map(([dx, dy]) => [x + dx, y + dy]);

export async function classicScene() {
  return lifeWith(`${Array(200).fill('200o').join('$')}!`, { width: 640, height: 480 }, { x: 219, y: 139 });
}
