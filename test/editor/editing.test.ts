import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Clip, centredOn, turned } from '../../src/editor/clip.ts';
import { describePeriod } from '../../src/editor/describe.ts';
import { planResize } from '../../src/editor/resize.ts';
import { line } from '../../src/editor/stroke.ts';
import { parsePattern } from '../../src/formats/read/parse.ts';
import { UNBOUNDED } from '../../src/life/surface.ts';
import { writePattern } from '../formats/write-pattern.ts';

const point = fc.record({ x: fc.integer({ min: -200, max: 200 }), y: fc.integer({ min: -200, max: 200 }) });
const torus = (width: number, height: number) => ({ edges: 'torus', width, height }) as const;

const rleOf = (clip: Clip) => writePattern('rle', { ...parsePattern('o!'), ...clip });

test('a line reaches both its ends and leaves no gap', () => {
  fc.assert(
    fc.property(point, point, (from, to) => {
      const cells = line(from, to);
      expect([cells[0], cells.at(-1)]).toEqual([{ ...from }, { ...to }]);
      return cells.slice(1).every(({ x, y }, at) => Math.abs(x - cells[at].x) <= 1 && Math.abs(y - cells[at].y) <= 1);
    }),
    { seed: 1 },
  );
});

test.each([
  ['clockwise', '2o$bo$bo!'],
  ['anticlockwise', 'o$o$2o!'],
  ['left-right', '3o$2bo!'],
  ['top-bottom', 'o$3o!'],
] as const)('an L turned %s is %s, and four turns bring it home', (turn, rle) => {
  const clip = centredOn(parsePattern('3o$o!'), { x: 5, y: 5 });
  expect(rleOf(turned(clip, turn))).toContain(`\n${rle}`);
  const home = [1, 2, 3, 4].reduce((each) => turned(each, turn), clip);
  expect([home.x, home.y, rleOf(home)]).toEqual([clip.x, clip.y, rleOf(clip)]);
});

test('a resize keeps the middle, gives way to save cells, and says when it cannot', () => {
  const corner = { x: 0, y: 90, width: 10, height: 10 };
  expect(planResize(corner, torus(100, 100), torus(200, 100))).toEqual({ shift: { x: 50, y: 0 }, cuts: false });
  expect(planResize(corner, torus(100, 100), torus(20, 20))).toEqual({ shift: { x: 0, y: -80 }, cuts: false });
  expect(planResize(corner, UNBOUNDED, torus(20, 20))).toEqual({ shift: { x: 5, y: -85 }, cuts: false });
  expect(planResize(corner, torus(100, 100), torus(9, 20)).cuts).toBe(true);
});

test.each([
  [{ period: 1, dx: 0, dy: 0, since: 130, diedOut: true }, 'Died out at generation 130.'],
  [{ period: 1, dx: 0, dy: 0, since: 0 }, 'A still life'],
  [{ period: 15, dx: 0, dy: 0, since: 0 }, 'An oscillator of period 15'],
  [{ period: 4, dx: -2, dy: 0, since: 0 }, 'flying left at c/2'],
  [{ period: 7, dx: 0, dy: 2, since: 0 }, 'flying down at 2c/7'],
])('%o is put into words', (cycle, words) => {
  expect(describePeriod(cycle)).toContain(words);
});
