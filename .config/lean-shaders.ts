import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** What writes GLSL of its own, and so has to find the names that it uses as they are. */
const GLSL_WRITERS = [
  'src/kernel/unroll.ts',
  'src/kernel/counted.ts',
  'src/gpu/passes/larger.ts',
  'src/gpu/passes/table.ts',
];
const GLSL_DECLARATION = /\b(?:[biu]?vec[234]|u?int|float|bool|void) ([a-z][a-zA-Z]+)\b/g;

const withoutComments = (path: string): string => readFileSync(path, 'utf8').replace(/\/\/.*/g, '');

/** A short name for each variable and function of the shaders. It is the same in every file, since they include one another. */
function shortGlslNames(): Map<string, string> {
  const glsl = readdirSync('shaders')
    .map((name) => withoutComments(`shaders/${name}`))
    .join();
  const texts = GLSL_WRITERS.flatMap((path) => withoutComments(path).match(/`[^`]*`|'.*?'/g) ?? []);
  const kept = new Set([
    'main',
    ...(texts
      .join()
      .replace(/\$\{.*?\}/g, '')
      .match(/\w+/g) ?? []),
  ]);
  const names = [...new Set([...glsl.matchAll(GLSL_DECLARATION)].map(([, name]) => name))].filter(
    (name) => !kept.has(name),
  );
  const uses = new Map(names.map((name) => [name, glsl.split(new RegExp(`\\b${name}\\b`)).length]));
  const byUse = names.toSorted((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const shortName = (rank: number): string =>
    String.fromCharCode(65 + (rank % 26), ...(rank < 26 ? [] : [96 + Math.floor(rank / 26)]));
  return new Map(byUse.map((name, rank) => [name, shortName(rank)]));
}

/**
 * Shaders are text, so no minifier takes their comments and spaces out, or shortens their names. Their lines stay, for
 * compile errors. The GPU tests use it too, so that they run what ships.
 */
export function leanShaders(): Plugin {
  const names = shortGlslNames();
  return {
    name: 'lean-shaders',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith('.glsl?raw')) return;
      const lines = withoutComments(id.replace('?raw', ''))
        .replace(/^#include.*|\w+/gm, (word) => names.get(word) ?? word)
        .split('\n');
      const lean = lines.map((line) => (line.startsWith('#') ? line : line.replace(/ ?([^\w\s]) ?/g, '$1')).trim());
      return `export default ${JSON.stringify(`${lean.filter(Boolean).join('\n')}\n`)};`;
    },
  };
}
