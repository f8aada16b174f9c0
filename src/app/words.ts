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

/** Three digits and a word, such as 41.5 billion. */
export function roughly(value: number): string {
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
  return `${whole(count)} ${thing}${count === 1 ? '' : 's'}`;
}

/** Few can read the spelling of a Generations rule, so these go by their names. */
const GENERATIONS_RULES =
  'Brian’s Brain,Star Wars,Banners,Bloomerang,Caterpillars,Cooties,Fireworks,Frogs,Lava,Lines,Sticks,Transers,Xtasy'.split(
    ',',
  );

export function describeRule({ name }: Rule): string {
  return GENERATIONS_RULES.find((known) => ruleNamed(known) === name) ?? name;
}
