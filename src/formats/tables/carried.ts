import { checkRuleFileSize } from './rule-file.ts';

/** The first line of a rule file, maybe at the start of a forum's block of code. */
const START = /^[ \t\ufeff]{0,100}(\[code\]\s{0,9}|```\w{0,20}\r?\n)?(?=@RULE[ \t])/im;
const OPENING_TAG = /\[code|```/i;
const CLOSING_TAG = /\[\/code\]|```/i;
const DEFINITION = /^[ \t]{0,100}@(?:TABLE|TREE)/m;
/** The signature of a pattern, with the credits that stand above it. */
const PATTERN = /^(?:#(?:[CNO] |CXRLE ).*\r?\n){0,200}[ \t]{0,100}(?:x ?= ?\d|\[M2\]|#MCell)/m;
/** How a format with no room after its cells carries a rule file. */
const COMMENTED = /^[#!]@ ?([^\r\n]*)/gm;
const MOST_FILES = 100;

/** Parts the rule files in a text from its pattern. Their lines stay behind empty, so that errors name the right line. */
export function splitOffRuleFiles(text: string): { files: string[]; rest: string } {
  if (!text.includes('@RULE')) return { files: [], rest: text };
  if (/^[#!]@ @RULE /m.test(text)) {
    const lines: string[] = [];
    let size = 0;
    const rest = text.replace(COMMENTED, (_, line) => {
      size += line.length + 1;
      checkRuleFileSize(size);
      lines.push(line);
      return '';
    });
    return { files: [lines.join('\n')], rest };
  }

  const files: string[] = [];
  let [rest, left] = ['', text];
  for (let start = START.exec(left); start && files.length < MOST_FILES; start = START.exec(left)) {
    rest += left.slice(0, start.index);
    const from = start.index + start[0].length;
    const length = lengthOfFile(left.slice(from), rest + start[0]);
    files.push(left.slice(from, from + length));
    const tag = start[1] ? CLOSING_TAG.exec(left.slice(from + length, from + length + 7))?.[0] : '';
    rest += left.slice(start.index, from + length).replace(/[^\n]+/g, '');
    left = left.slice(from + length + (tag?.length ?? 0));
  }
  return { files, rest: rest + left };
}

/** A file ends where the next does, or a pattern. Before its definition there are only words, which may quote anything. */
function lengthOfFile(text: string, before: string): number {
  const next = text.slice(1).search(START);
  const own = next < 0 ? text : text.slice(0, next + 1);
  const from = Math.max(own.search(DEFINITION), 0);
  const ends = [
    ...(OPENING_TAG.test(before) ? [CLOSING_TAG] : []),
    ...(PATTERN.test(before) ? [] : [PATTERN, /^\[code/im]),
  ];
  const length = Math.min(own.length, ...ends.map((end) => from + (own.slice(from).search(end) >>> 0)));
  checkRuleFileSize(length);
  return length;
}
