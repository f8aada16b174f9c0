import type { Credits } from '../life/pattern.ts';
import type { Rule } from '../life/rule.ts';
import type { Draft } from './read/draft.ts';

export const RULE_TAG = /^r(ule)?$/i;

/** A line such as `#N Glider`. */
export interface HashLine {
  readonly tag: string;
  readonly value: string;
}

export function splitHashLine(text: string): HashLine {
  const [head, tag] = /^#([a-z]*)[:=]?/i.exec(text) ?? ['', ''];
  return { tag, value: text.slice(head.length).trim() };
}

/** Keeps a `#` line that has no special meaning in its format, as a name, an author or a comment. */
export function readCredit(text: string, draft: Draft): void {
  const { tag, value } = splitHashLine(text);
  if (tag === 'N' && !draft.name) draft.name = value;
  else if (tag === 'O' && !draft.author) draft.author = value;
  else draft.addComment(text.replace(/^#(?:[CDNO]\b)?\s?/i, ''));
}

/** Each credit on lines of its own behind a prefix, so that no text can be taken for anything else. */
export function formatCredits(
  credits: Credits,
  [namePrefix, authorPrefix, commentPrefix] = ['#N', '#O', '#C'],
): string {
  const line = (prefix: string, text: string): string =>
    `${`${prefix} ${text.replace(/(?!\t)[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')}`.trimEnd()}\n`;
  return [
    credits.name ? line(namePrefix, credits.name) : '',
    credits.author ? line(authorPrefix, credits.author) : '',
    ...credits.comments.flatMap((comment) => comment.split(/\r\n?|\n/)).map((text) => line(commentPrefix, text)),
  ].join('');
}

/** A rule's file as comments, for a format with no room after its cells. */
export function formatRuleFile({ file = '' }: Rule, mark: '#' | '!'): string {
  return file.replace(/[^\n]*\n/g, `${mark}@ $&`);
}
