import { expect } from 'vitest';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import { createLife, type Edges } from '../../src/index.ts';
import { ReferenceLife } from '../../src/reference/life.ts';
import { soupCell } from '../../src/reference/soup.ts';
import { expectSameCells } from '../gpu/expect-cells.ts';

const SOUP = { density: 0.5, seed: 9 };
const GENERATIONS = 7;
const SAMPLE = 48;

/** Checks a field at its corners and within, after a step back. */
export async function expectExactSamples(width: number, height: number, edges: Edges) {
  const life = await createLife({ width, height, edges });
  await life.randomize(SOUP);
  await life.step(GENERATIONS + 1);
  await life.goTo(GENERATIONS);

  const within = [1, 2, 3, 4, 5, 6].map((part) => [width, height].map((side) => Math.floor((side * part) / 7)));
  for (const [x, y] of [
    [0, 0],
    [width - SAMPLE, 0],
    [0, height - SAMPLE],
    [width - SAMPLE, height - SAMPLE],
    ...within,
  ]) {
    // What a sample can be reached by is all that the reference needs.
    const reach = (at: number, side: number) =>
      edges === 'torus'
        ? [at - GENERATIONS, at + SAMPLE + GENERATIONS]
        : [Math.max(0, at - GENERATIONS), Math.min(side, at + SAMPLE + GENERATIONS)];
    const [[left, right], [top, bottom]] = [reach(x, width), reach(y, height)];
    const { cells } = new ReferenceLife(
      { edges: 'plane', width: right - left, height: bottom - top },
      parseRule('Life').rule,
    )
      .fill((column, row) => soupCell(SOUP, (left + column + width) % width, (top + row + height) % height))
      .step(GENERATIONS);
    const expected = new Uint8Array(SAMPLE ** 2).map(
      (_, at) => cells[(y - top + Math.floor(at / SAMPLE)) * (right - left) + x - left + (at % SAMPLE)],
    );
    expectSameCells(await life.read({ x, y, width: SAMPLE, height: SAMPLE }), expected, SAMPLE);
  }

  await life.randomize({ density: 1 });
  expect(await life.population()).toBe(width * height);
  life.dispose();
}
