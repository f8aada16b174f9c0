import { parsePattern } from '../../src/formats/read/parse.ts';
import { LifeError, openLife } from '../../src/index.ts';
import type { bgolly as runBgolly } from '../browser/bgolly.ts';
import { sameShape } from '../browser/same-shape.ts';

// Lent to the page by run.ts.
declare const sample: () => Promise<string>;
declare const bgollyOnSample: (generations: number, states: number) => ReturnType<typeof runBgolly>;

const GENERATIONS = 100;

/** Runs the file that run.ts holds here and in Golly, and says how they compare. */
export async function compareWithGolly() {
  const bytes = Uint8Array.from(atob(await sample()), (byte) => byte.charCodeAt(0));
  try {
    const life = await openLife(bytes);
    try {
      await life.step(GENERATIONS);
      const ours = parsePattern(await life.toRle());
      const { rle } = await bgollyOnSample(life.generation, ours.rule.states);
      return {
        outcome: sameShape(ours.cells, parsePattern(rle).cells) ? 'matches' : 'DIFFERS',
        detail: ours.rule.name,
      };
    } finally {
      life.dispose();
    }
  } catch (error) {
    const reason =
      error instanceof LifeError && { 'unsupported-rule': 'its rule family', 'too-large': 'its size' }[error.code];
    return { outcome: reason ? `refused for ${reason}` : 'FAILS', detail: error.message };
  }
}
