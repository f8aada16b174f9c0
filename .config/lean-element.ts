import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { minify } from 'terser';
import { type ESTree, type Plugin, Visitor } from 'vite';

// What keeps lib/element.js within its 60 KB.

/** A library is left half minified, for the bundler that takes it. A script tag loads the element as it is. */
export const minified: Plugin = {
  name: 'minified',
  renderChunk: async (code) => {
    const compress = { passes: 3, pure_getters: true, unsafe_arrows: true, keep_fargs: false, ecma: 2020 } as const;
    return (await minify(code, { module: true, compress, format: { comments: false } })).code;
  },
};

/** What the element reaches only for the page: a change of rule or size, undo, the minimap, Identify and the tour. */
const NEVER_NEEDED = ['convert', 'inverseOf', '#applyInverses', '#overviewFor', 'findGrowth', 'busiestPlace'];

/** Empties those functions, and drops the declarations of public fields, which only say that one is undefined at first. */
export const emptied: Plugin = {
  name: 'emptied',
  renderChunk(code, { isEntry }) {
    if (!isEntry) return;
    const cuts: (ESTree.Span & { text: string })[] = [];
    const empty = (name: ESTree.Span | null, body: ESTree.Node | null | false): void => {
      if (name && body && NEVER_NEEDED.includes(code.slice(name.start, name.end))) cuts.push({ ...body, text: '{}' });
    };
    new Visitor({
      FunctionDeclaration: ({ id, body }) => empty(id, body),
      MethodDefinition: ({ key, value }) => empty(key, value.body),
      Property: ({ key, value }) => empty(key, value.type === 'ArrowFunctionExpression' && value.body),
      PropertyDefinition({ key, value, start, end }) {
        if (!value && key.type === 'Identifier') cuts.push({ start, end, text: '' });
      },
    }).visit(this.parse(code));
    return cuts.reduceRight((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), code);
  },
};

/** The element shares its classes with the page, and a bundler keeps a class whole. This drops the methods that nothing names. */
export const leanClasses: Plugin = {
  name: 'lean-classes',
  renderChunk(code, { isEntry, moduleIds }) {
    if (!isEntry) return;
    let unused: ESTree.MethodDefinition[] = [];
    const nameOf = ({ key }: ESTree.MethodDefinition): string => code.slice(key.start, key.end);
    const ClassBody = ({ body }: ESTree.ClassBody): void => {
      const methods = body.filter((member) => member.type === 'MethodDefinition');
      // The element's own are for the browser and for its users.
      if (!methods.map(nameOf).includes('connectedCallback'))
        unused.push(...methods.filter(({ kind }) => kind !== 'constructor'));
    };
    new Visitor({ ClassBody }).visit(this.parse(code));
    unused.sort((a, b) => b.start - a.start);

    const namesIn = (text: string): string[] => {
      const names: string[] = [];
      const note = ({ start, end }: ESTree.Span): unknown => names.push(text.slice(start, end));
      new Visitor({
        MemberExpression: ({ property }) => note(property),
        ObjectPattern: ({ properties }) => properties.map((each) => each.type === 'Property' && note(each.key)),
        Literal: ({ value }) => names.push(String(value)),
      }).visit(this.parse(text));
      return names;
    };
    const later = [...this.getModuleIds()].filter((id) => !moduleIds.includes(id) && id.endsWith('.ts'));
    const namedLater = later.flatMap((id) => namesIn(this.getModuleInfo(id)?.code ?? ''));
    for (;;) {
      const kept = unused.reduce((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), code);
      const named = new Set([...namesIn(kept), ...namedLater]);
      if (!unused.some((method) => named.has(nameOf(method)))) return kept;
      unused = unused.filter((method) => !named.has(nameOf(method)));
    }
  },
};

/** The files that name what leaves the element: its API, and what it stores. */
const OUTWARD = /api.life|embed.(element|jsx)|life.(error|progress)|tuning.records/;
const COMMENTS = /\/\*\*.*?\*\/|^ *\/\/ [^\n]*/gms;
const STRINGS = /`(?:[^`\\]|\\.)*`|'[^'\n]*'|"[^"\n]*"/g;

/**
 * A minifier leaves the names of properties alone, since it cannot know which are seen from outside. This shortens those
 * of several words, uniforms among them, unless the browser, twgl, an outward file or any string knows them.
 */
export function shortNames(): Plugin {
  const { resolve } = createRequire(import.meta.url);
  const read = (path: string): string => readFileSync(path, 'utf8');
  const wordsIn = (text: string): string[] => text.match(/[\w$]+/g) ?? [];
  const paths = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^(?!app|cli).*\.ts$/.test(path),
  );
  const sources = paths.sort().map((path) => read(`src/${path}`).replace(COMMENTS, ''));
  const known = new Set([
    // terser lists every name that a browser has.
    ...wordsIn(read(join(resolve('terser/package.json'), '../tools/domprops.js'))),
    ...wordsIn(read(resolve('twgl.js')).replace(COMMENTS, '')),
    ...sources.flatMap((source, index) => (OUTWARD.test(paths[index]) ? wordsIn(source) : [])),
    ...sources.flatMap((source) => wordsIn((source.match(STRINGS) ?? []).join().replace(/\$\{.*?\}/g, ''))),
  ]);
  const taken = new Set([...known, ...sources.flatMap(wordsIn)]);
  const free = [...'abcdefghijklmnopqrstuvwxyz']
    .flatMap((first) => [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((second) => first + second))
    .filter((name) => !taken.has(name));
  const long = [...new Set(sources.join().match(/(?<=\.)[a-z]+[A-Z]\w*|\bu_\w+/g))].filter((name) => !known.has(name));
  const names = new Map(long.map((name, index) => [name, free[index]]));
  return {
    name: 'short-names',
    enforce: 'pre',
    transform: (code, id) =>
      /^(src.*\.ts$|shaders)/.test(relative('.', id))
        ? code.replace(/(?<!\\)[\w$]+/g, (word) => names.get(word) ?? word)
        : undefined,
  };
}
