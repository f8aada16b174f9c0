import { LifeError, type TextPosition } from '../../life/error.ts';
import { quote } from '../quote.ts';
import { APGCODE, readApgcode } from './apgcode.ts';
import { COORDINATES } from './coordinates.ts';
import type { Draft, Reader, Reading } from './draft.ts';
import { readLife1 } from './life-1.ts';
import type { Lines } from './lines.ts';
import { readMacrocell } from './macrocell.ts';
import { readMcell } from './mcell.ts';
import { readPlaintext } from './plaintext.ts';
import { RLE_HEADER, readRle } from './rle.ts';

const SIGNATURES: readonly [RegExp, Reader][] = [
  [RLE_HEADER, readRle],
  [/^\[M2\]/i, readMacrocell],
  [/^#MCell\b/i, readMcell],
  [/^#Life\s*1\.0[56]/i, readLife1],
  [APGCODE, readApgcode],
];
const SAMPLE_LENGTH = 200;
/** Golly's Lua and Python scripts hold pieces of RLE, none of which is the pattern. */
const SCRIPT = /\bgolly\(\)|^(?:import|from) (?:golly|glife)\b/;
/** How many lines that could be cells may come before a signature. */
const LOOKAHEAD = 20;

interface Sample {
  readonly text: string;
  readonly at: TextPosition;
}

/** Finds the reader for a file, and marks the lines above the pattern as titles. */
export function* recognise(lines: Lines, draft: Draft): Reading<Reader> {
  const prose: Sample[] = [];
  const cells: Sample[] = [];
  const marks = new Set<string>();
  let signed: Reader | undefined;
  while (cells.length < LOOKAHEAD && lines.next()) {
    const sample = { text: lines.text.slice(0, SAMPLE_LENGTH), at: lines.at(0) };
    signed = SIGNATURES.find(([signature]) => signature.test(sample.text))?.[1];
    if (signed) break;
    const mark = /^(?:!|#P\b|#)/.exec(sample.text)?.[0];
    if (mark) marks.add(mark);
    else if (SCRIPT.test(sample.text)) throw lines.error('This is a Golly script. Expected a pattern that it saved.');
    else if (cells.length === 0 && !marks.has('!') && isProse(sample.text)) {
      prose.push(sample);
      draft.addComment(lines.text);
    } else cells.push(sample);
    // What follows an RLE's end is comment, whatever it looks like.
    if (cells.length > 0 && sample.text[0] !== '#' && lines.text.includes('!')) break;
    yield 0;
  }

  if (!signed && cells.length === 0 && !marks.has('!')) {
    const formats = 'RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode';
    const fault =
      prose.length > 0 ? 'This is not a pattern' : `The file ${marks.size ? 'has only comments' : 'is empty'}`;
    throw new LifeError('bad-pattern', `${fault}. Expected ${formats}.`, prose[0]?.at ?? { line: 1, column: 1 });
  }
  for (const { at } of signed ? [...prose, ...cells] : prose) lines.titles.add(at.line);
  // Words above a signature are surely a title. Anything else may have been meant as cells.
  const [doubtful] = signed ? cells : prose;
  if (doubtful) draft.warnings.add(`Line ${doubtful.at.line}, ${quote(doubtful.text)}, was taken for a title.`);
  lines.rewind();
  return signed ?? guessReader(cells, marks);
}

/** Three letters in a row, one of which is a cell in no format. */
function isProse(text: string): boolean {
  return /\p{L}{3}/u.test(text) && /(?![bop-yA-X])\p{L}/u.test(text) && !/[\dbo]\$|^[.*]/.test(text);
}

function guessReader(cells: Sample[], marks: Set<string>): Reader {
  const first = cells[0]?.text ?? '.';
  if (cells.some(({ text }) => /\$|.!/.test(text)) && !/^[.*O]+$/.test(first)) return readRle;
  if (COORDINATES.test(first)) return readLife1;
  if (!/^[.*OoX][^\db]*$/.test(first) && !/^[.*]/.test(first)) return readRle;
  return marks.has('#P') ? readLife1 : readPlaintext;
}
