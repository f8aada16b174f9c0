import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rleOf } from '../../src/editor/library.ts';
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

export const installed = (path: string) => readFileSync(join(PATTERNS, path));

/** What HashLife is timed on, with the generations. */
export const REGULAR_PATTERNS = [
  ['Life/Signal-Circuitry/Turing-Machine-3-state.rle', 2 ** 20],
  ['HashLife/metapixel-galaxy.mc.gz', 2 ** 18],
  ['Life/Methuselahs/lidka-predecessor.rle', 2 ** 15],
] as const;

export function jumpSamples() {
  const under = (rule: string, body: string) => Buffer.from(`x = 0, y = 0, rule = ${rule}\n${body}\n`);
  const gun = under('B3/S23', rleOf('Gosper glider gun').trim().split('\n').at(-1));
  return [
    ['the Gosper gun', gun, 1e6, 166_713],
    ['the Gosper gun', gun, 2 ** 40, 183_251_938_004],
    ['breeder.lif', installed('Life/Breeders/breeder.lif'), 2 ** 20, 1_432_547_841],
    ...REGULAR_PATTERNS.map(([path, generations]) => [path, installed(path), generations]),
    ['the replicator of HighLife', under('B36/S23', '2b3o$bo2bo$o3bo$o2bo$3o!'), 2 ** 30 + 12_345],
    ['the R-pentomino', under('B3/S2-i34q', 'b2o$2o$bo!'), 2 ** 30],
    ['a domino', under('/2/3', '2A$2B!'), 2 ** 30],
  ].map(([name, bytes, generations, population]) => ({
    name: `${name} to ${generations}`,
    bytes,
    jump: { generations, population },
  }));
}
