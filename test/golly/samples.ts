import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { soupCell } from '../../src/reference/soup.ts';
import { GOLLY_FOLDER } from '../browser/bgolly.ts';

const PATTERNS = join(GOLLY_FOLDER, 'Patterns');

/** Every pattern file that Golly installs. Its scripts and zip archives are not patterns. */
export function installedSamples() {
  const names = readdirSync(PATTERNS, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return names
    .filter(({ name }) => !/\.(zip|lua|py)$/.test(name))
    .map(({ name, parentPath }) => ({ name, bytes: readFileSync(join(parentPath, name)) }));
}

const EDGES = [
  'T20,14',
  'T20+3,14',
  'T20,14-5',
  'T0,14',
  'P20,14',
  'P20,0',
  'K20*,14',
  'K20,14*',
  'K20*+1,14',
  'K20,14*+1',
  'C20,14',
  'S20',
];
const RULES = ['B3/S23', 'B2/S34H', 'B13/S012V', 'B2ce3-j/S1e2-i34q', 'B017/S1', 'B0123478/S34678', '345/2/4'];

/** Soup up to the edges, for each kind of rule on each kind of edge, which Golly's own files mostly lack. */
export function soupSamples() {
  const row = (y: number) =>
    Array.from({ length: 20 }, (_, x) => 'bo'[soupCell({ density: 0.4, seed: 1 }, x, y)]).join('');
  const body = Array.from({ length: 14 }, (_, y) => row(y)).join('$\n');
  return RULES.flatMap((rule) =>
    EDGES.map((edges) => ({
      name: `${rule}:${edges}`,
      bytes: Buffer.from(`x = 20, y = 14, rule = ${rule}:${edges}\n${body}!\n`),
    })),
  );
}
