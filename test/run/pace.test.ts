import { expect, test } from 'vitest';
import { Hyperspeed, Pace } from '../../src/run/pace.ts';

function framesOf(hertz: number, speed: number, seconds: number) {
  const pace = new Pace();
  return Array.from({ length: hertz * seconds }, () => pace.take(1 / hertz, speed, 6));
}

test.each([1, 10, 60, 1200])('%i generations a second is the same at 30, 60 and 144 Hz', (speed) => {
  for (const hertz of [30, 60, 144]) expect(framesOf(hertz, speed, 10).reduce((a, b) => a + b)).toBe(10 * speed);
});

test('at the frame rate every frame has one generation, however the frames jitter', () => {
  const pace = new Pace();
  expect(new Set([0.9, 1.1, 1.2, 0.8, 0.7, 1.3].map((frame) => pace.take(frame / 60, 60, 6)))).toEqual(new Set([1]));
});

test('a long stall is not made up for', () => {
  const pace = new Pace();
  expect(pace.take(60, 60, 6)).toBeLessThanOrEqual(16);
  expect(pace.take(1 / 60, 60, 6)).toBe(1);
});

test('hyperspeed doubles twice a second, but not while the engine falls short', () => {
  const hyper = new Hyperspeed(60);
  const passSeconds = (seconds: number, afterTurn = () => {}) => {
    for (let turn = 0; turn < seconds * 4; turn++, afterTurn()) hyper.pass(0.25);
    return hyper.speed;
  };
  expect([passSeconds(2), passSeconds(2, () => hyper.noteShortfall()), passSeconds(1)]).toEqual([960, 960, 1920]);
});
