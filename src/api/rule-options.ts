import { RuleBook } from '../formats/rules/rule-book.ts';
import { badArgument } from './arguments.ts';

export interface RuleOptions {
  /** The text of Golly's `.rule` files, which a rule or a pattern may then name. */
  readonly rules?: readonly string[];
  /** Whether History and Super keep all their states. Otherwise they are read as the rule of two that they follow. */
  readonly marks?: boolean;
}

/**
 * The rules that a call's options allow.
 * @internal
 */
export function ruleBook(options: { readonly rules?: unknown; readonly marks?: unknown } | undefined): RuleBook {
  const { rules = [], marks = false } = options ?? {};
  if (!Array.isArray(rules) || [...rules].some((file) => typeof file !== 'string')) {
    throw badArgument('rules', 'an array with the text of each rule file', rules);
  }
  if (typeof marks !== 'boolean') throw badArgument('marks', 'true or false', marks);
  return new RuleBook(rules, marks);
}
