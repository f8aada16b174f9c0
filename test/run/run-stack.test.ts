import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { RunStack } from '../../src/run/run-stack.ts';
import { fieldOf } from '../engine/fields.ts';
import { openRun } from '../timeline/runs.ts';

test('a run that has been replaced is freed, even if what opened the next one knew it', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const stack = new RunStack(Infinity);
  async function openNext() {
    const before = stack.present;
    const make = async () => ({ run: await openRun(fieldOf('Life')), isFirst: !before });
    return new WeakRef(await stack.open(new AbortController().signal, make, { replaces: Boolean(before) }));
  }
  const opened = [await openNext(), await openNext(), await openNext()];
  const stillHeld = () => {
    collectGarbage();
    return opened.map((item) => item.deref() !== undefined);
  };
  await expect.poll(stillHeld).toEqual([false, false, true]);
  expect(stack.present).toBe(opened[2].deref());
});
