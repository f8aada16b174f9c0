import { LifeError } from '../../life/error.ts';
import type { Pattern } from '../../life/pattern.ts';
import { checkFileSize } from '../limits.ts';
import type { FurtherRules } from '../rules/rule-string.ts';
import { Draft, type Reader, type Reading } from './draft.ts';
import { Lines } from './lines.ts';
import { type Format, recognise } from './recognise.ts';
import { SECOND_PATTERN_WARNING } from './rle.ts';

/** A text whose format has been found. */
export interface Recognised {
  readonly format: Format;
  readWith(reader: Reader): Reading<Pattern>;
}

export function* recogniseText(text: string, further?: FurtherRules): Reading<Recognised> {
  checkFileSize(text.length);
  // A control character near the start marks a binary file, unless it has only strayed into a comment.
  if (/[\0\cC\cD]/.test(text.slice(0, 1000).replace(/^\s*[#!].*/gm, ''))) {
    const what = text.startsWith('PK') ? 'a zip archive. Unpack it first' : 'not a text file, so not a pattern';
    throw new LifeError('bad-pattern', `This is ${what}.`);
  }
  const lines = new Lines(further?.takeFrom(text) ?? text);
  const draft = new Draft(lines, further);
  return {
    format: yield* recognise(lines, draft),
    *readWith(reader): Reading<Pattern> {
      yield* reader(lines, draft);
      if (lines.hasAnotherBlock) draft.warnings.add(SECOND_PATTERN_WARNING);
      return draft.finish();
    },
  };
}
