import { prefersStillness } from '../board/stillness.ts';
import { type Exhibit, openingFor } from '../editor/rule-gallery.ts';
import { runOf } from '../engine/saved-run.ts';
import { RuleBook } from '../formats/rules/rule-book.ts';
import { parseRule } from '../formats/rules/rule-string.ts';
import { splitOffRuleFiles } from '../formats/tables/carried.ts';
import { checkRuleFileSize, nameOfRuleFile } from '../formats/tables/rule-file.ts';
import { identityOf, type Rule } from '../life/rule.ts';
import { randomSeed } from '../life/soup.ts';
import { extentOf } from '../life/surface.ts';
import { keepRuleFile, keptRuleFiles } from '../storage/rule-files.ts';
import { notify } from './notices.ts';
import type { Session } from './session.ts';

/** All the rules that the page knows: those built in, the present field's, and the files that it keeps. */
export async function pageRules(session: Session): Promise<RuleBook> {
  const { file } = session.setup.peek()?.rule ?? {};
  return new RuleBook([...(file ? [file] : []), ...(await keptRuleFiles()).values()], true);
}

/** The rules in a file or a text that holds nothing else. A faulty one is refused. */
export async function rulesAloneIn(source: File | string): Promise<Rule[]> {
  // A file that cannot be read is left for the reader of patterns to refuse.
  const start =
    typeof source === 'string'
      ? source
      : await source
          .slice(0, 100)
          .text()
          .catch(() => '');
  if (!start.slice(0, 100).includes('@RULE')) return [];
  if (typeof source !== 'string') checkRuleFileSize(source.size);
  const { files, rest } = splitOffRuleFiles(typeof source === 'string' ? source : await source.text());
  return rest.trim() ? [] : files.map((file) => parseRule(nameOfRuleFile(file), new RuleBook([file], true)).rule);
}

/** Resolves with whether its file will outlast the page. */
export async function keep({ name, file }: Rule): Promise<boolean> {
  return file !== undefined && keepRuleFile(name, file);
}

/** Says what has become of a rule that came without a pattern. A new version of the field's own can take over. */
export function offerRule(session: Session, rule: Rule, isKept: boolean): void {
  const { name } = rule;
  const { rule: current } = session.run.setup;
  const isNewVersion =
    current.name === name && identityOf(current) !== identityOf(rule) && rule.states >= current.states;
  const convert = (): unknown =>
    session.change({
      convert: { rule, surface: session.run.setup.surface, shift: { x: 0, y: 0 }, keepsDying: true },
      edits: [],
    });
  notify({
    kind: 'info',
    text: `The rule ${name} is kept ${isKept ? 'in this browser' : 'until this page is closed'}. Patterns that name it will open.`,
    action: isNewVersion
      ? { label: 'Use it here', run: convert }
      : { label: 'Try it', run: () => tryRule(session, { name }) },
  });
}

/** Opens a first soup under a rule, and runs it. */
export function tryRule(session: Session, exhibit: Omit<Exhibit, 'about'>): Promise<boolean> {
  return session.replaceField('Opening', async (options) => {
    const { rule } = parseRule(exhibit.name, await pageRules(session));
    const opening = openingFor(exhibit, rule, randomSeed());
    await session.open(runOf(opening), options);
    session.frame({ area: extentOf(opening.start.surface) }, { glide: false });
    session.speed.value = exhibit.speed ?? 60;
    if (!prefersStillness()) session.start();
  });
}
