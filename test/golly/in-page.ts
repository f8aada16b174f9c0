import { parsePattern } from '../../src/formats/read/parse.ts';
import { createLife, type Life, LifeError, openLife, parsePattern as parseForPlacing } from '../../src/index.ts';
import type { bgolly as runBgolly } from '../browser/bgolly.ts';
import { sameShape } from '../browser/same-shape.ts';

// Lent to the page by run.ts.
declare const sample: () => Promise<string>;
declare const bgollyOnSample: (generations: number, states: number, output: string) => ReturnType<typeof runBgolly>;

/** A wider pattern is compared as a tree. */
const WIDEST_LISTED = 100_000;

/** The lines of a macrocell, once its pattern has been moved to the origin. Equal patterns give equal lines. */
async function linesAtOrigin(macrocell: string) {
  const pattern = parseForPlacing(macrocell);
  const life = await createLife({ edges: 'unbounded', rule: pattern.rule, engine: 'hashlife' });
  await life.place(pattern);
  return (await life.save('macrocell').finally(() => life.dispose())).text();
}

async function agreesWithGolly(life: Life, isJump: boolean) {
  const { states } = parsePattern(`x = 0, y = 0, rule = ${life.rule}\n!`).rule;
  const { width = 0, height = 0 } = (await life.bounds()) ?? {};
  const asTree = isJump || (life.edges === 'unbounded' && Math.max(width, height) > WIDEST_LISTED);
  const { text } = await bgollyOnSample(life.generation, states, asTree ? 'mc' : 'rle');
  if (!asTree) return sameShape(parsePattern(await life.toRle()).cells, parsePattern(text).cells);
  return (await linesAtOrigin(await (await life.save('macrocell')).text())) === (await linesAtOrigin(text));
}

/** Runs the file that run.ts holds here and in Golly, and says how they compare. A jump states its generations and cells. */
export async function compareWithGolly(jump?: { generations: number; population?: number }) {
  const bytes = Uint8Array.from(atob(await sample()), (byte) => byte.charCodeAt(0));
  try {
    const life = await openLife(bytes);
    try {
      await life.step(jump?.generations ?? 100);
      const isCounted = !jump?.population || jump.population === (await life.population());
      return {
        outcome: isCounted && (await agreesWithGolly(life, Boolean(jump))) ? 'matches' : 'DIFFERS',
        detail: life.rule,
      };
    } finally {
      life.dispose();
    }
  } catch (error) {
    const isRefused = error instanceof LifeError && error.code === 'unsupported-rule';
    return { outcome: isRefused ? 'refused for its rule family' : 'FAILS', detail: error.message };
  }
}
