import { LifeError, type TextPosition } from '../../life/error.ts';
import { readCredit } from '../hash-lines.ts';
import type { Draft } from './draft.ts';
import type { Lines } from './lines.ts';

/** A row of a grid, cut into its fields. */
export interface Row {
  /** Without separators, each character is one. */
  readonly fields: string | string[];
  readonly at: TextPosition;
  /** Whether spaces part its fields, which could also be dead cells. */
  readonly isSpaced?: boolean;
  readonly isInArray?: boolean;
}

/** It is cut up at once, so it must not be long. */
const LONGEST_LINE = 2 ** 24;
/** `grid = np.array(` before an array's first bracket, and `, dtype=int)` after its last. */
const BEFORE_ARRAY = /^[\w\s.=:("]{0,200}(?=[[{])/;
const AFTER_ARRAY = /(?<=[\]}])(?:,\s*dtype=[\w.']+)?[\s);]*$/;

export function gridError(message: string, at: TextPosition): LifeError {
  return new LifeError('bad-pattern', `This was taken for a grid of cells. ${message}`, at);
}

/** The rows that hold anything. For each comment among them it yields nothing. */
export function* rowsOf(lines: Lines, draft: Draft): Generator<Row | undefined, void> {
  /** Of a printed array: the row so far, since a long one goes on over several lines. */
  let open: Row | undefined;
  let isArray = false;
  while (lines.next()) {
    const { text } = lines;
    const at = lines.at(0);
    if (text.length > LONGEST_LINE)
      throw lines.error('A line of a grid may have 16 million characters.', 0, 'too-large');
    if (/^(?:!|#.*[\p{L}\d]|"?sep=)/u.test(text.slice(0, 200))) {
      readCredit(text.replace(/^!/, '#'), draft);
      yield;
      continue;
    }
    const before = BEFORE_ARRAY.exec(text)?.[0];
    isArray ||= before !== undefined;
    if (!isArray) {
      yield { fields: fieldsOf(text), at, isSpaced: /\s/.test(text) && !/[,;\t]/.test(text) && !/^\d/.test(text) };
      continue;
    }
    const inner = text.slice(before?.length ?? 0);
    const end = inner.length - (AFTER_ARRAY.exec(inner.slice(-100))?.[0].length ?? 0);
    // MATLAB ends a row with a semicolon, and other languages with a bracket.
    for (const [piece] of inner.slice(0, end).matchAll(/[\]};]|[^[{\]};\s,]+/g)) {
      if (/[\]};]/.test(piece)) {
        if (open) yield open;
        open = undefined;
      } else if (/^["'].{2,}["']$/.test(piece) && !open) yield { fields: piece.slice(1, -1), at, isInArray: true };
      else {
        open ??= { fields: [], at, isInArray: true };
        (open.fields as string[]).push(unquoted(piece));
      }
    }
  }
  if (open) throw gridError('It ends within a row. Expected a closing bracket.', open.at);
}

function fieldsOf(text: string): Row['fields'] {
  const separator = /[;\t]/.exec(text)?.[0] ?? (text.includes(',') ? ',' : /\s/.test(text) && /\s+/);
  return separator ? text.split(separator).map(unquoted) : /^"[^"]*"$/.test(text) ? fieldsOf(unquoted(text)) : text;
}

function unquoted(field: string): string {
  return field.trim().replace(/^["']|["']$/g, '');
}
