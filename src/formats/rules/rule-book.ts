import { LifeError } from '../../life/error.ts';
import type { Rule } from '../../life/rule.ts';
import { quote } from '../quote.ts';
import { builtInTable } from '../tables/built-in.ts';
import { definesRule, splitOffRuleFiles } from '../tables/carried.ts';
import { markedRule } from '../tables/marked.ts';
import { FILE_NAME, nameOfRuleFile, readRuleFile } from '../tables/rule-file.ts';
import { parseLarger } from './larger.ts';
import { keyOf, MARKING, markedStatesOf, ruleNamed } from './named-rules.ts';
import { type FurtherRules, parseLifeLike } from './rule-string.ts';

/** A name that starts like B3 or W30 is more likely a slip, or another family, than that of a file. */
const LIKE_SPELLING = /^[BSW]\d|^R\d+b|^\d+$/i;
const MOST_BUILT = 8;

/** Building a tree takes a while, and a save names its rule again and again. */
const built = new Map<string, Rule>();

/** Larger than Life, History and Super, the built-in rule tables, and those of some rule files. */
export class RuleBook implements FurtherRules {
  /** The name of the last rule that was refused for want of its file. */
  missing: string | undefined;
  readonly #files = new Map<string, string>();

  /** Of two files for one name, the later counts. A file is read only once its rule is asked for. */
  constructor(
    files: readonly string[] = [],
    readonly keepsMarks = false,
  ) {
    for (const file of files) this.#add(file);
  }

  takeFrom(text: string): string {
    const { files, rest } = splitOffRuleFiles(text);
    for (const file of files.filter(definesRule)) this.#add(file);
    if (files.length === 0 || rest.trim()) return rest;
    const name = nameOfRuleFile(files[0]);
    throw new LifeError('bad-pattern', `This is the rule file of ${name}. Expected a pattern beside it.`);
  }

  ruleFor(text: string): Rule | undefined {
    const unmarked = text.replace(MARKING, '');
    const file = this.#files.get(text);
    const base = unmarked === text ? undefined : (largerRule(unmarked) ?? parseLifeLike(text));
    if (base?.states === 2 && !this.keepsMarks) return base;
    if (file) return once(file, () => readRuleFile(file));
    if (base?.states === 2) {
      const states = markedStatesOf(text) as number;
      return once(`${base.name} ${states}`, () => markedRule(base, states));
    }
    const build = builtInTable(keyOf(text));
    const rule = build ? once(keyOf(text), build) : (largerRule(text) ?? parseLifeLike(text));
    if (rule || !FILE_NAME.test(text) || LIKE_SPELLING.test(text)) return rule;
    this.missing = text;
    // Golly's rule files have capitalised names, so any other is refused as nonsense.
    if (!/^[A-Z]/.test(text)) return undefined;
    const cause = `${quote(text)} is a rule table or a name unknown here.`;
    throw new LifeError('unsupported-rule', `${cause} It needs the file ${text}.rule.`);
  }

  #add(file: string): void {
    this.#files.set(nameOfRuleFile(file), file);
  }
}

/** Whether a name stands for a rule without any file. */
export function isBuiltIn(name: string): boolean {
  try {
    return new RuleBook().ruleFor(name) !== undefined;
  } catch {
    return false;
  }
}

function largerRule(text: string): Rule | undefined {
  return parseLarger(ruleNamed(text) ?? text);
}

function once(key: string, build: () => Rule): Rule {
  const rule = built.get(key) ?? build();
  built.delete(key);
  built.set(key, rule);
  if (built.size > MOST_BUILT) built.delete([...built.keys()][0]);
  return rule;
}
