import { ruleNamed } from '../formats/rules/named-rules.ts';
import type { Rule } from '../life/rule.ts';
import type { Edges, Surface } from '../life/surface.ts';

const EDGE_NAMES: Record<Edges, string> = {
  torus: 'torus',
  plane: 'plane',
  klein: 'Klein bottle',
  cross: 'cross-surface',
  sphere: 'sphere',
  unbounded: 'unbounded',
};

export function whole(value: number): string {
  return value.toLocaleString('en');
}

/** A population, which past 2⁵³ is not exact. */
export function describePopulation(count: number): string {
  return Number.isSafeInteger(count) ? whole(count) : `≈ ${asPower(count)}`;
}

/** For where there is little room: up to seven digits, or else such as 4.15×10¹². */
export function abridged(value: number): string {
  return Math.abs(value) < 1e7 ? whole(value) : asPower(value);
}

function asPower(value: number): string {
  const [digits, power] = value.toExponential(2).split('e+');
  return `${Number(digits)}×10${power.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)])}`;
}

/** Three digits and a word, such as 41.5 billion. */
export function roughly(value: number): string {
  if (value >= 1e15) return asPower(value);
  return value.toLocaleString('en', {
    maximumSignificantDigits: 3,
    notation: value < 1e6 ? 'standard' : 'compact',
    compactDisplay: 'long',
  });
}

export function describeSurface({ edges, width, height }: Surface): string {
  if (edges === 'unbounded') return 'unbounded';
  return `${width}×${height} ${EDGE_NAMES[edges]}`.replace('Infinity', '∞');
}

/** Such as 1 cell, or 1,200 cells. */
export function counted(count: number, thing: string): string {
  return `${describePopulation(count)} ${thing}${count === 1 ? '' : 's'}`;
}

/** Few can read the spelling of a Generations or a Larger than Life rule, so these go by their names. */
const NAMED_RULES =
  'Brian’s Brain,Star Wars,Banners,Bloomerang,Caterpillars,Cooties,Fireworks,Frogs,Lava,Lines,Sticks,Transers,Xtasy,Bosco'.split(
    ',',
  );

export function describeRule({ name }: Rule): string {
  return NAMED_RULES.find((known) => ruleNamed(known) === name) ?? name;
}
