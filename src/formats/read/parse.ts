import { LifeError } from '../../life/error.ts';
import type { Pattern } from '../../life/pattern.ts';
import { checkFileSize } from '../limits.ts';
import { Draft, type Reading } from './draft.ts';
import { Lines } from './lines.ts';
import { recognise } from './recognise.ts';
import { SECOND_PATTERN_WARNING } from './rle.ts';

/** Reads a pattern in any format, which is recognised by its content. */
export function parsePattern(text: string): Pattern {
  if (typeof text !== 'string') throw new LifeError('bad-argument', 'A pattern must be text, such as "bo$2bo$3o!".');
  const reading = readPattern(text);
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}

export function* readPattern(text: string): Reading<Pattern> {
  checkFileSize(text.length);
  // A control character near the start marks a binary file, unless it has only strayed into a comment.
  if (/[\0\cC\cD]/.test(text.slice(0, 1000).replace(/^\s*[#!].*/gm, ''))) {
    const what = text.startsWith('PK') ? 'a zip archive. Unpack it first' : 'not a text file, so not a pattern';
    throw new LifeError('bad-pattern', `This is ${what}.`);
  }
  const lines = new Lines(text);
  const draft = new Draft(lines);
  const read = yield* recognise(lines, draft);
  yield* read(lines, draft);
  if (lines.hasAnotherBlock) draft.warnings.add(SECOND_PATTERN_WARNING);
  return draft.finish();
}
