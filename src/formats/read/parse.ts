import { LifeError } from '../../life/error.ts';
import type { Pattern } from '../../life/pattern.ts';
import { RuleBook } from '../rules/rule-book.ts';
import type { Reading } from './draft.ts';
import { readGrid } from './grid.ts';
import { recogniseText } from './text.ts';

/** Reads a pattern in any format of text, which is recognised by its content. */
export function parsePattern(text: string, rules = new RuleBook()): Pattern {
  if (typeof text !== 'string') throw new LifeError('bad-argument', 'A pattern must be text, such as "bo$2bo$3o!".');
  const { format, readWith } = atOnce(recogniseText(text, rules));
  return atOnce(readWith(format === 'grid' ? readGrid : format));
}

export function atOnce<Result>(reading: Reading<Result>): Result {
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}
