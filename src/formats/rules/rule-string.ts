import { LifeError } from '../../life/error.ts';
import type { Rule } from '../../life/rule.ts';
import type { Surface } from '../../life/surface.ts';
import { quote } from '../quote.ts';
import { parseBirthSurvival } from './birth-survival.ts';
import { formatEdgeSuffix, parseEdgeSuffix } from './edge-suffix.ts';
import { parseMapRule } from './map-rule.ts';
import { MARKING, ruleNamed } from './named-rules.ts';

const MAX_STATES = 256;
const LONGEST_RULE = 500;

const OTHER_FAMILIES: readonly [RegExp, string][] = [
  [/^R\d+,\s*C\d|^\d+(,\d+){4}$|^r\d+b\d+t\d/i, 'a Larger than Life rule'],
  [/^W\d+$/i, 'a one-dimensional Wolfram rule'],
  [/^MS?,?D?\d+[,;]/i, 'a Margolus rule'],
  [/^B[\d-]*[omp][\d/omps-]*H$|^B[\d/s-]*[omp][\domp-]*H$/i, 'an isotropic hexagonal rule'],
  [/^B[\dXYZ]*\/S[\dXYZ]*L[EVIO]?$/i, 'a triangular rule'],
  // Golly's rule files have capitalised names. One that starts like B3 is more likely a slip.
  [/^(?![BS]\d)[A-Z][\w+.-]*$|\d(History|Super)$/, 'a rule table or a name unknown here'],
];

export const LIFE: Rule = parseRule('B3/S23').rule;

/** Reads a rule in any common spelling. There is a surface only if the text has one of Golly's edge suffixes. */
export function parseRule(text: string): { rule: Rule; surface?: Surface } {
  if (typeof text !== 'string') throw new LifeError('bad-argument', 'A rule must be text, such as "B3/S23".');
  if (text.length > LONGEST_RULE) throw new LifeError('bad-rule', `${quote(text)} is too long to be a rule.`);
  const colon = text.indexOf(':');
  if (colon < 0) return { rule: parseBareRule(text.trim()) };
  return { rule: parseBareRule(text.slice(0, colon).trim()), surface: parseEdgeSuffix(text.slice(colon + 1)) };
}

export function formatRule(rule: Rule, surface: Surface): string {
  return rule.name + formatEdgeSuffix(surface);
}

function parseBareRule(text: string): Rule {
  const unmarked = text.replace(MARKING, '');
  const rule = parseMapRule(unmarked) ?? parseBirthSurvival(ruleNamed(unmarked) ?? unmarked);
  if (!rule || (unmarked !== text && rule.states > 2)) {
    const family = OTHER_FAMILIES.find(([spelling]) => spelling.test(text));
    if (family) {
      const supported = 'Only totalistic, Hensel, MAP and Generations rules run here.';
      throw new LifeError('unsupported-rule', `${quote(text)} is ${family[1]}. ${supported}`);
    }
    throw new LifeError('bad-rule', `${quote(text)} is not a rule. Expected one like B3/S23, 345/2/4 or HighLife.`);
  }
  if (rule.states < 2 || rule.states > MAX_STATES) {
    throw new LifeError('bad-rule', `${quote(text)} is not a rule: there must be 2 to ${MAX_STATES} states.`);
  }
  if (rule.states > 2 && rule.table[0]) {
    throw new LifeError('unsupported-rule', `${quote(text)} is a Generations rule with B0, which does not run here.`);
  }
  return rule;
}
