import { createLife, parsePattern } from '../../src/index.ts';

const EDGES = ['torus', 'plane', 'klein', 'unbounded'] as const;

/** Makes, uses and disposes of fields of many sizes and kinds. */
export async function churn(rounds: number) {
  for (let round = 0; round < rounds; round++) {
    const life = await createLife({ width: 20 + (round % 97), height: 20 + (round % 89), edges: EDGES[round % 4] });
    await life.randomize({ seed: round });
    await life.place(parsePattern('bo$2bo$3o!'));
    await life.step(9);
    await life.toRle();
    life.dispose();
  }
}
