import { RuleBook } from '../formats/rules/rule-book.ts';
import { formatRule, parseRule } from '../formats/rules/rule-string.ts';
import type { Point } from '../life/rect.ts';
import type { Rule } from '../life/rule.ts';
import { type Surface, UNBOUNDED } from '../life/surface.ts';

/** The point of the surface at the middle of the screen, the CSS pixels that a cell takes, and the theme's name. */
export interface ViewState extends Point {
  readonly zoom: number;
  readonly theme: string;
}

/** A rule and its surface are stored as Golly spells them, so no stored format depends on how they are held. */
export function storedRule({ rule, surface }: { rule: Rule; surface: Surface }): string {
  return formatRule(rule, surface) + (rule.file ? `\n${rule.file}` : '');
}

export function readStoredRule(text: string): { rule: Rule; surface: Surface } {
  const [spelling] = text.split('\n', 1);
  const file = text.slice(spelling.length + 1);
  const { rule, surface = UNBOUNDED } = parseRule(spelling, new RuleBook(file ? [file] : [], true));
  return { rule, surface };
}
