import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitmapsOf, forEachWord } from '../../src/life/bitmap.ts';
import { Cells } from '../../src/life/cells.ts';

const run = fc.tuple(fc.nat(1100), fc.nat(130), fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 255 }));

function listed(cells: Cells) {
  const states = new Map();
  cells.forEachRun((x, y, length, state) => {
    for (let at = x; at < x + length; at++) states.set(`${at},${y}`, state);
  });
  return states;
}

test('cells hold the runs that were set last, and survive a trip through bitmaps', () => {
  fc.assert(
    fc.property(fc.array(run, { minLength: 1 }), (runs) => {
      const [cells, copy, expected] = [new Cells(), new Cells(), new Map()];
      for (const [x, y, length, state] of runs) {
        cells.setRun(x, y, length, state);
        for (let at = x; at < x + length; at++) expected.set(`${at},${y}`, state);
      }
      for (const bitmap of bitmapsOf(cells)) forEachWord(bitmap, (...word) => copy.addWord(...word));
      expect(listed(copy)).toEqual(expected);
      expect(cells.highestState()).toBe(Math.max(...expected.values()));
      expect(cells.bounds().x).toBe(Math.min(...runs.map(([x]) => x)));
    }),
    { seed: 1, numRuns: 40 },
  );
});
