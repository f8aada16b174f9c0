import { checkRuleFileSize } from './rule-file.ts';

/** The first line of a rule file, maybe at the start of a forum's block of code. */
const START = /^[ \t\ufeff]{0,100}(\[code\]\s{0,9}|```\w{0,20}\r?\n)?(?=@RULE[ \t])/im;
const OPENING_TAG = /\[code|```/i;
const CLOSING_TAG = /\[\/code\]|```/i;
const DEFINITION = /^[ \t]{0,100}@(?:TABLE|TREE)/m;
/** The signature of a pattern or the start of its block, and a line of the credits that may stand above. */
const PATTERN = /^[ \t]{0,100}(?:x ?= ?\d|\[M2\]|#MCell)/m;
const NEXT_PATTERN = new RegExp(`${PATTERN.source}|^\\[code`, 'm');
const CREDIT = /^#(?:[CNO] |CXRLE )/;
const MOST_FILES = 100;

export interface Split {
  readonly files: string[];
  readonly rest: string;
}

export function beginsWithRuleFile(text: string): boolean {
  return text.trimStart().slice(0, 200).search(START) === 0;
}

/** Some files only give colours to a rule that is known. */
export function definesRule(file: string): boolean {
  return DEFINITION.test(file);
}

/** Parts the rule files in a text from its pattern. Their lines stay behind empty, so that errors name the right line. */
export function splitOffRuleFiles(text: string): Split {
  if (!text.includes('@RULE')) return { files: [], rest: text };
  const commented = text.search(/^[#!]@ @RULE /m);
  if (commented >= 0) return splitOffComments(text, commented);

  const files: string[] = [];
  let [rest, left, followsPattern, followsTag] = ['', text, false, false];
  for (let start = START.exec(left); start && files.length < MOST_FILES; start = START.exec(left)) {
    const from = start.index + start[0].length;
    followsPattern ||= PATTERN.test(left.slice(0, from));
    followsTag ||= OPENING_TAG.test(left.slice(0, from));
    const end = from + lengthOfFile(left.slice(from), followsPattern, followsTag);
    checkRuleFileSize(files.reduce((size, file) => size + file.length, end - from));
    files.push(left.slice(from, end));
    rest += left.slice(0, start.index) + emptied(left.slice(start.index, end));
    left = start[1] ? left.slice(end).replace(/^(?:\[\/code\]|```)/i, '') : left.slice(end);
  }
  return { files, rest: rest + left };
}

/** A format with no room after its cells carries a rule file as a run of comments. */
function splitOffComments(text: string, from: number): Split {
  const line = /[#!]@ ?([^\n]*\n?)/y;
  let [file, end] = ['', from];
  line.lastIndex = from;
  for (let match = line.exec(text); match; match = line.exec(text)) {
    file += match[1];
    end = line.lastIndex;
    checkRuleFileSize(end - from);
  }
  return { files: [file], rest: text.slice(0, from) + emptied(file) + text.slice(end) };
}

/** A file ends where the next does, or a pattern. Before its definition there are only words, which may quote anything. */
function lengthOfFile(text: string, followsPattern: boolean, followsTag: boolean): number {
  let own = text.slice(0, 1 + (text.slice(1).search(START) >>> 0));
  const from = Math.max(own.search(DEFINITION), 0);
  const upTo = (end: RegExp): number => from + (own.slice(from).search(end) >>> 0);
  if (followsTag) own = own.slice(0, upTo(CLOSING_TAG));
  let end = followsPattern ? Infinity : upTo(NEXT_PATTERN);
  if (end > own.length) return own.length;
  const lineBefore = (): number => own.lastIndexOf('\n', end - 2) + 1;
  while (CREDIT.test(own.slice(lineBefore(), end))) end = lineBefore();
  return end;
}

function emptied(text: string): string {
  return '\n'.repeat(text.split('\n').length - 1);
}
