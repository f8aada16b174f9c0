import { LifeError, type LifeErrorCode, type TextPosition } from '../../life/error.ts';
import { quote } from '../quote.ts';

const [TAB, LF, CR, SPACE] = [9, 10, 13, 32];
/** Besides white space: the quotation mark of e-mail, and the marks that DOS and word processors leave. */
const MARGIN = /[\s>\cZ\u200b]/;
const OPENING_TAG = /^(?:[^$]{0,500}?\[code(?:=\w*)?\]|```(?:\w*$)?)/i;
/** A tag within a comment is only text. MCell's #L is the one # line that holds cells. */
const COMMENT = /^(?:!|#(?!L ))/;
export const MAX_COMMENTS = 100_000;
const CLOSING_TAG = /\[\/code\]|```/i;

/** Walks the lines of a file that hold something, without their margins and without a forum's wrapping. */
export class Lines {
  text = '';
  number = 0;
  /** How many characters of the line come before `text`. */
  indent = 0;
  /** Numbers of lines to pass over. */
  readonly titles = new Set<number>();
  readonly #source: string;
  #end = 0;
  #comments = 0;
  #nextLf = -1;
  #nextCr = -1;
  #block: 'unopened' | 'open' | 'closed' = 'unopened';

  constructor(source: string) {
    this.#source = source;
    this.rewind();
  }

  rewind(): void {
    this.#comments = 0;
    [this.number, this.#end, this.#nextLf, this.#nextCr, this.#block] = [1, 0, -1, -1, 'unopened'];
  }

  next(): boolean {
    while (this.#block !== 'closed' && this.#advance()) {
      this.#unwrap();
      if (COMMENT.test(this.text) && !this.text.startsWith('#P') && ++this.#comments > MAX_COMMENTS) {
        throw this.error(`A file may have ${MAX_COMMENTS.toLocaleString('en')} lines of comment.`, 0, 'too-large');
      }
      if (this.text && !this.titles.has(this.number)) return true;
    }
    return false;
  }

  /** Whether reading stopped at the end of a forum's code block, and another one follows. */
  get hasAnotherBlock(): boolean {
    return this.#block === 'closed' && /\[code|```/i.test(this.#source.slice(this.#end));
  }

  /** The share of the file before this character of the line. */
  progress(index = this.text.length): number {
    return (this.#end - this.text.length + index) / this.#source.length;
  }

  /** Where a value stands in the line. Looking for all of a long one could take quadratic time. */
  indexOf(value: string): number {
    return this.text.lastIndexOf(value.slice(0, 20));
  }

  at(index: number): TextPosition {
    return { line: this.number, column: this.indent + index + 1 };
  }

  error(message: string, index = 0, code: LifeErrorCode = 'bad-pattern'): LifeError {
    return new LifeError(code, message, this.at(index));
  }

  /** The error for a character that has no place here. */
  stray(index: number, what: string, expected: string): LifeError {
    const [character] = this.text.slice(index, index + 2);
    return this.error(`${quote(character)} is not ${what}. Expected ${expected}.`, index);
  }

  #advance(): boolean {
    const source = this.#source;
    let lineStart = this.#end;
    let start = lineStart;
    for (; start < source.length; start++) {
      const code = source.charCodeAt(start);
      if (code === LF || code === CR) {
        // CR CR LF is one line end that was converted twice.
        if (code === CR && source.startsWith('\r\n', start + 1)) start++;
        if (code === CR && source.charCodeAt(start + 1) === LF) start++;
        lineStart = start + 1;
        this.number++;
      } else if (code !== SPACE && code !== TAB && !MARGIN.test(source[start])) break;
    }
    if (start >= source.length) return false;
    // Remembered, or a file that lacks one of the two would be searched to its end for every line.
    if (this.#nextLf < start) this.#nextLf = source.indexOf('\n', start) >>> 0;
    if (this.#nextCr < start) this.#nextCr = source.indexOf('\r', start) >>> 0;
    this.#end = Math.min(this.#nextLf, this.#nextCr, source.length);
    this.indent = start - lineStart;
    this.text = source.slice(start, this.#end).trimEnd();
    return true;
  }

  #unwrap(): void {
    if (!(this.text.includes('[') || this.text.includes('`')) || COMMENT.test(this.text)) return;
    const opening = this.#block === 'unopened' && OPENING_TAG.exec(this.text);
    if (opening) {
      const rest = this.text.slice(opening[0].length).trimStart();
      this.indent += this.text.length - rest.length;
      this.text = rest;
      this.#block = 'open';
    }
    const closing = this.text.search(CLOSING_TAG);
    if (closing >= 0) {
      this.text = this.text.slice(0, closing).trimEnd();
      this.#block = 'closed';
    }
  }
}
