import { expect, test } from 'vitest';
import { RunStack } from '../../src/run/run-stack.ts';
import { fieldOf, GLIDER, stampOf } from '../engine/fields.ts';
import { openRun } from '../timeline/runs.ts';

const NEVER = new AbortController().signal;

test('a job that is aborted while it waits is refused at once, and never runs', async () => {
  const run = await openRun(fieldOf('B3/S23:T8,8', stampOf(GLIDER, 0, 0)));
  let release: () => void;
  const gate = new Promise<void>((resolve) => (release = resolve));
  const first = run.inspect(undefined, () => gate);
  const stop = new AbortController();
  const [waiting, last] = [run.step(5, { signal: stop.signal }), run.step(2)];
  stop.abort('enough');
  await expect(waiting).rejects.toBe('enough');
  release();
  await Promise.all([first, last]);
  expect(run.generation).toBe(2);
});

test('the runs before the present one hold no cells, and the oldest go when they take too much', async () => {
  const stack = new RunStack(1600);
  const runs = [];
  for (let count = 0; count < 10; count++) {
    runs.push(await openRun(fieldOf('Life', stampOf(GLIDER, count, 0))));
    await stack.open(NEVER, async () => ({ run: runs.at(-1) }));
  }
  await expect.poll(() => runs.filter(({ hasCells }) => hasCells).length).toBe(1);
  while (stack.canUndo) await stack.undo({});
  // A glider's tile is 512 bytes.
  expect((await stack.present.run.measure()).bounds.x).toBe(6);
  await expect(runs[5].measure()).rejects.toMatchObject({ code: 'disposed' });
});
