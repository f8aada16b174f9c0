import { expect, test } from 'vitest';
import { createLife } from '../../src/index.ts';
import { expectExactSamples } from './samples.ts';

test('a 4099×4093 plane is exact at its corners and within', () => expectExactSamples(4099, 4093, 'plane'));

test('a large field is read and saved in bands, with progress, and both can be cancelled', async () => {
  const life = await createLife({ width: 3000, height: 3000 });
  await life.randomize({ density: 1 / 256, seed: 1 });
  for (const use of [(options) => life.read(undefined, options), (options) => life.save('rle', options)]) {
    const progress: number[] = [];
    await use({ onProgress: (done) => progress.push(done) });
    expect(progress.length).toBeGreaterThan(3);
    expect(progress.at(-1)).toBe(1);
    const stop = new AbortController();
    await expect(use({ signal: stop.signal, onProgress: () => stop.abort('enough') })).rejects.toBe('enough');
  }
  life.dispose();
});
