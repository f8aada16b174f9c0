import { expect, test } from 'vitest';
import { PARAMETERS, sceneOf } from '../../src/board/scene.ts';

const SCREEN = { width: 2400, height: 1600, ratio: 2 };

test('the URL parameters are these five', () => {
  expect(PARAMETERS).toEqual(['scene', 'size', 'rule', 'seed', 'speed']);
});

test('without parameters it is the classic scene at 60 generations a second', () => {
  expect(sceneOf({}, SCREEN)).toMatchObject({
    speed: 60,
    opening: {
      start: { surface: { edges: 'torus', width: 640, height: 480 }, rule: { name: 'B3/S23' } },
      edits: [{ soup: { density: 1 }, area: { x: 219, y: 139, width: 200, height: 200 } }],
    },
  });
});

test('size=screen is a cell a device pixel', () => {
  const { opening, framing } = sceneOf({ scene: 'soup', size: 'screen', seed: '5', speed: 'max' }, SCREEN);
  expect(opening).toMatchObject({ start: { surface: { width: 2400, height: 1600 } }, edits: [{ soup: { seed: 5 } }] });
  expect(framing.zoom).toBe(0.5);
});

test('the teaching board is 100x100 with dead edges, empty, at 10 px a cell', () => {
  expect(sceneOf({ scene: 'learn' }, SCREEN)).toMatchObject({
    opening: { start: { surface: { edges: 'plane', width: 100, height: 100 } }, edits: [] },
    framing: { zoom: 10 },
  });
});

test.each([
  [{ scene: 'soap' }, 'scene=soap'],
  [{ size: '0x5' }, 'size=0x5'],
  [{ size: '100' }, 'size=100'],
  [{ seed: '-1' }, 'seed=-1'],
  [{ seed: '4294967296' }, 'seed=4294967296'],
  [{ speed: '0' }, 'speed=0'],
  [{ speed: 'fast' }, 'speed=fast'],
  [{ rule: 'B9/S' }, 'B9/S'],
  [{ rule: 'B3/S23:T10,10', size: '20x20' }, '10x10'],
])('%o is refused by name', (parameters, named) => {
  expect(() => sceneOf(parameters, SCREEN)).toThrow(named);
});
