import { readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { type BuildEnvironmentOptions, type ESTree, Visitor } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { installedFirefox } from './test/browser/firefox.ts';
import { browserName, chosenRenderer, launchOptions } from './test/browser/launch.ts';

const PAGE_TESTS = {
  globalSetup: 'test/e2e/serve.ts',
  testTimeout: 120_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 30_000 } },
};

/** Under stand-ins for real devices, and in the other browsers. They need more than Chromium, so they run apart. */
const DEVICE_TESTS = { include: ['test/devices/**/*.test.ts'], fileParallelism: false, ...PAGE_TESTS };

/**
 * Made only for tests, since it looks for a browser and may download one.
 * The sweeps are the files named `*.sweep.ts`, and the GPU tests once more with `isWide`, which adds their slow cases.
 */
function tests(kind: 'test' | 'sweep'): ViteUserConfig['test'] {
  // How many times longer than usual the model-based tests and the fuzzers run.
  const rounds = Number(process.env.ROUNDS ?? 1);
  const filesIn = (folders: string): string[] => [`test/${folders}/**/*.${kind}.ts`];
  return {
    // Software renderers use every core, so files gain nothing from running side by side.
    fileParallelism: false,
    projects: [
      {
        test: {
          name: 'pure',
          include: filesIn(
            '{life,formats,engine,reference,kernel,hashlife,tuning,timeline,analysis,run,board,editor,tour,app,floor}',
          ),
          testTimeout: 60_000,
          provide: { rounds },
        },
      },
      {
        optimizeDeps: { include: ['twgl.js', 'fast-check', 'idb-keyval', 'gifenc'] },
        plugins: [leanShaders()],
        test: {
          name: 'gpu',
          include: [`test/{gpu,api,storage,export}/**/*.{test,${kind}}.ts`],
          setupFiles: 'test/browser/check-renderer.ts',
          testTimeout: 180_000,
          provide: { rounds, isWide: kind === 'sweep', renderer: chosenRenderer().name },
          browser: {
            enabled: true,
            headless: browserName === 'chromium',
            ui: false,
            screenshotFailures: false,
            api: { host: '127.0.0.1' },
            provider: browserName === 'firefox' ? installedFirefox() : playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: browserName }],
          },
        },
      },
      { test: { name: 'e2e', include: filesIn('e2e'), provide: { rounds }, ...PAGE_TESTS } },
    ],
  };
}

/** The built page loads nothing from elsewhere. The development server needs inline styles, so it goes without. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      injectTo: 'head-prepend',
      attrs: {
        'http-equiv': 'Content-Security-Policy',
        content:
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'",
      },
    },
  ],
};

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
function leanShaders(): Plugin {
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

/** Writes the manifest, and a service worker that keeps the whole site. src/app/offline.ts lets a new one take over. */
function offline(): Plugin[] {
  const icons = [192, 512].map((side) => ({
    src: `assets/icon-${side}.png`,
    sizes: `${side}x${side}`,
    type: 'image/png',
  }));
  return VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Bitglider',
      short_name: 'Bitglider',
      description: "Conway's Game of Life on the GPU",
      display: 'fullscreen',
      theme_color: '#000000',
      background_color: '#000000',
      icons: [...icons, { ...icons[1], purpose: 'maskable' }],
    },
    workbox: {
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // Only the page's own address is answered, with any parameters. Other pages may lie beside it.
      navigateFallback: null,
      ignoreURLParametersMatching: [/.*/],
    },
  });
}

/** twgl calls these only for images and for uniforms that are structs, and there are none here. Marking them drops them. */
const TWGL_UNUSED = [
  'loadTextureFromUrl',
  'loadCubemapFromUrls',
  'loadSlicesFromUrls',
  'setTextureFromElement',
  'addSetterToUniformTree',
];

/** The rows of twgl's tables for the formats, uniforms and attributes that none here has. */
const TWGL_OTHER_ROWS =
  /^( +t\[(?!(RG8|RGBA|RGBA8|R32UI|RGBA32UI)(\$\d)?\])[\w$]+\] *= \{ textureFormat| +(f|tt)\[|attrTypeMap\[|typeMap\[\w*(MAT|CUBE|3D|SHADOW)).*;$/gm;

/** Of its table of uniforms, what only arrays and blocks of them need. */
const TWGL_UNREAD_COLUMNS = /(?<=^typeMap\[.*) (Type|size|arraySetter|cols): +[\w$]+,/gm;

/** What twgl asks that is never so here: of cube maps, compression, mipmaps, renderbuffers, arrays and further options. */
const TWGL_NEVER_TRUE = [
  /target === TEXTURE_CUBE_MAP[\w$]*/g,
  /(?<!function )(isCompressedInternalFormat|shouldAutomaticallySetTextureFilteringForSize|isRenderbuffer|getAttachmentPointForFormat)\(.*?\)/g,
  /(?<=if \()!attachment(?=\))/g,
  /options\.(min|mag|wrap[RST])(?=\) \{)/g,
  /typeof \(?src\)? === ["'](function|string)["']|Array\.isArray\(src\)/g,
  /uniformInfo\.name\.endsWith\("\[0\]"\)/g,
  /options\.(colorspaceConversion|premultiplyAlpha|flipY|m..Lod|(base|max)Level|compare\w+) !== undefined/g,
];

/** A bundler can drop neither of those by itself. Nor can it know that twgl never has to guess a texture's size. */
const leanTwgl: Plugin = {
  name: 'lean-twgl',
  transform(code, id) {
    if (!id.includes('twgl.js')) return;
    const lean = code
      .replace(TWGL_OTHER_ROWS, '')
      .replace(TWGL_UNREAD_COLUMNS, '')
      .replace(/= getTextureSize\(.*\)/, '= options');
    return TWGL_NEVER_TRUE.reduce((rest, question) => rest.replace(question, 'false'), lean);
  },
};

/** Vite would wrap each import in code that preloads what the imported file needs, which here is only ever the entry. */
const plainImports: Plugin = {
  name: 'plain-imports',
  enforce: 'post',
  transform: (_, id) => (id.includes('preload-helper') ? 'export const __vitePreload = (load) => load();' : undefined),
};

/** The element shares its classes with the page, and a bundler keeps a class whole. This drops the methods that nothing names. */
const leanClasses: Plugin = {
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

    const later = [...this.getModuleIds()].filter((id) => !moduleIds.includes(id) && id.endsWith('.ts'));
    const laterCode = later.map((id) => this.getModuleInfo(id)?.code).join('\n');
    for (;;) {
      const kept = unused.reduce((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), code);
      // After a dot, in quotes, or taken apart from an object.
      const named = new Set((kept + laterCode).match(/(?<=[."']|[{,]\s*)#?\w+/g));
      if (!unused.some((method) => named.has(nameOf(method)))) return kept;
      unused = unused.filter((method) => !named.has(nameOf(method)));
    }
  },
};

/** A part of the package, built into `lib`. */
function library(name: string, entry: string, more: BuildEnvironmentOptions = {}): BuildEnvironmentOptions {
  return { outDir: 'lib', emptyOutDir: false, lib: { entry, formats: ['es'], fileName: name }, ...more };
}

/** By the mode given to `vite build`. Without one, it builds the page into `dist`. */
const BUILDS: Record<string, BuildEnvironmentOptions> = {
  api: library('index', 'src/index.ts', {
    emptyOutDir: true,
    minify: false,
    rolldownOptions: {
      output: {
        chunkFileNames: '[name].js',
        // Two files behind the entry, so that a bundler can drop the GPU whole where only the parser is used.
        codeSplitting: {
          groups: [
            {
              name: 'formats',
              test: (id) => /^src.(life|formats|api.(pattern|packed|arguments|rule))/.test(relative('.', id)),
            },
            { name: 'gpu', test: (id) => /^(src.(?!index)|shaders|node_modules)/.test(relative('.', id)) },
          ],
        },
      },
    },
  }),
  // Not in library mode, which leaves modules half minified: a script tag loads this one as it is.
  element: {
    outDir: 'lib',
    emptyOutDir: false,
    minify: 'terser',
    modulePreload: false,
    terserOptions: {
      module: true,
      format: { comments: false },
      compress: { passes: 3, pure_getters: true, unsafe_arrows: true, ecma: 2020 },
    },
    rolldownOptions: {
      input: 'src/embed/element.ts',
      // What loads later, and only if needed, imports from the entry, so that the entry stays whole.
      preserveEntrySignatures: 'allow-extension',
      treeshake: { manualPureFunctions: TWGL_UNUSED },
      output: { entryFileNames: 'element.js', chunkFileNames: 'element-[name].js', minify: true },
    },
  },
  cli: library('cli', 'src/cli/main.ts', { minify: false, rolldownOptions: { external: /^node:/ } }),
};

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [
    contentSecurityPolicy,
    { ...leanShaders(), apply: 'build' },
    mode === 'element' && [leanTwgl, leanClasses, plainImports],
    mode === 'production' && offline(),
  ],
  publicDir: mode in BUILDS ? false : 'src/app/public',
  // The licences of bundled libraries must travel with them.
  build: { target: ['safari16.4', 'chrome111', 'firefox115'], license: { fileName: 'licences.md' }, ...BUILDS[mode] },
  test: mode === 'test' || mode === 'sweep' ? tests(mode) : DEVICE_TESTS,
}));
