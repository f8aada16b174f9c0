import type { Rule } from '../../life/rule.ts';

/** The bits of the cells that count, the centre among them, by the letter that ends a rule. */
export const CELLS_OF: Readonly<Record<string, readonly number[]>> = {
  '': [256, 128, 64, 32, 16, 8, 4, 2, 1],
  H: [256, 128, 32, 16, 8, 2, 1],
  V: [128, 32, 16, 8, 2],
};

export function shaped(letter: string): Pick<Rule, 'neighbourhood'> {
  return letter === 'H' || letter === 'V' ? { neighbourhood: letter } : {};
}
