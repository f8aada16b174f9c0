import { LifeError } from '../../life/error.ts';
import type { Rule } from '../../life/rule.ts';
import { quote } from '../quote.ts';
import { builtInTable } from '../tables/built-in.ts';
import { splitOffRuleFiles } from '../tables/carried.ts';
import { markedRule } from '../tables/marked.ts';
import { nameOfRuleFile, readRuleFile } from '../tables/rule-file.ts';
import { parseLarger } from './larger.ts';
import { keyOf, MARKING, markedStatesOf, ruleNamed } from './named-rules.ts';
import { type FurtherRules, parseLifeLike } from './rule-string.ts';

/** Golly's rule files have capitalised names. One that starts like B3 or W30 is more likely a slip, or another family. */
const FILE_NAME = /^(?![BSW]\d)[A-Z][\w+.-]*$/;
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
    for (const file of files) this.#add(file);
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
    if (rule || !FILE_NAME.test(text) || /^R\d+b/i.test(text)) return rule;
    this.missing = text;
    const cause = `${quote(text)} is a rule table or a name unknown here.`;
    throw new LifeError('unsupported-rule', `${cause} It needs the file ${text.slice(0, 100)}.rule.`);
  }

  #add(file: string): void {
    this.#files.set(nameOfRuleFile(file), file);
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
