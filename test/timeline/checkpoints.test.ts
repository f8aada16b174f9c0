import { expect, test } from 'vitest';
import { Journal } from '../../src/timeline/history.ts';

test('over a million generations the checkpoints stay in budget, close near the end and spread over the whole run', () => {
  const opening = (generation: number) => ({
    start: { generation },
    edits: [{ kind: 'bitmap', bitmap: { words: { byteLength: 1000 } } }],
  });
  const journal = new Journal(32_000, { entries: [{ change: opening(0), generation: 0 }] });
  for (let generation = 200; generation <= 1e6; generation += 200) {
    journal.keep({ applied: 1, generation, opening: opening(generation) });
    expect(journal.checkpointBytes).toBeLessThanOrEqual(32_000);
  }
  const replayTo = (generation: number) => generation - journal.baseFor({ applied: 1, generation }).generation;
  expect(replayTo(999_999)).toBeLessThan(2000);
  for (let generation = 0; generation < 1e6; generation += 9973) expect(replayTo(generation)).toBeLessThan(150_000);
});
