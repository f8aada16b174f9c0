import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { isIdentifier, isPropertyAccessExpression } from 'typescript/ast';
import { API } from 'typescript/sync';
import { FLOOR, isLacking, table } from './support.ts';

/** Every use of the platform that the floor lacks, found by the types of the names. */
export function lackingInScripts(tsconfig: string) {
  const api = new API({ cwd: process.cwd() });
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [resolve(tsconfig)] }).getProjects();
    const files = program.getSourceFileNames().filter((name) => !/node_modules|\/src\/cli\//.test(name));
    return files.flatMap((name) => {
      const file = program.getSourceFile(name);
      const names = [];
      const visit = (node) => void (isIdentifier(node) ? names.push(node) : node.forEachChild(visit));
      visit(file);
      const symbols = checker.getSymbolAtLocation(names);
      return names
        .filter((node, index) => isLacking(featureOf(node, symbols[index], checker)) && !isOptional(node))
        .map((node) => `${relative('.', name)}:${file.text.slice(0, node.end).split('\n').length}: ${node.text}`);
    });
  } finally {
    api.close();
  }
}

/** A member that is followed by `?.` is known to be missing at times. */
function isOptional({ parent }) {
  return parent.parent.expression === parent && parent.parent.questionDotToken !== undefined;
}

function featureOf(node, symbol, checker) {
  if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return undefined;
  const { api, javascript } = table;
  const { parent, text } = node;
  if (!isPropertyAccessExpression(parent) || parent.name !== node) {
    return api[text] ?? api.Window[text] ?? javascript.builtins[text];
  }
  // The table knows no mixins, so the object's own type is tried too. A static member goes by the object's name.
  const { expression } = parent;
  const type = checker.getTypeAtLocation(expression).getSymbol();
  const owners = [symbol.getParent()?.name, type?.name, expression.text].map((name) => name?.replace(/^Readonly/, ''));
  return owners
    .flatMap((owner) => [api[owner]?.[text], api[owner]?.[`${text}_static`], javascript.builtins[owner]?.[text]])
    .find((feature) => feature?.__compat);
}

/** The properties, keywords, functions, selectors and at-rules of a style sheet that the floor lacks. */
export function lackingInStyles(css: string) {
  const { properties, types, selectors, 'at-rules': atRules } = table.css;
  const plain = css.replace(/\/\*.*?\*\//gs, '');
  const found = (pattern: RegExp) => [...plain.matchAll(pattern)].map((match) => match.slice(1));
  const features = [
    ...found(/([a-z-]+):\s([^;{}]+);/g).flatMap(([name, value]) => [
      [name, properties[name]],
      [`${name}: ${value}`, properties[name]?.[value]],
    ]),
    ...found(/([a-z-]+)\(/g).map(([name]) => [`${name}()`, types[name] ?? types.color[name]]),
    ...found(/:([a-z][a-z-]+)/g).map(([name]) => [`:${name}`, selectors[name]]),
    ...found(/@([a-z-]+)/g).map(([name]) => [`@${name}`, atRules[name]]),
  ];
  const lacking = features.filter(([, feature]) => isLacking(feature, { isStyle: true })).map(([name]) => name);
  return [...new Set(lacking)];
}

/** What keeps the source from running in the floor. */
export function faults() {
  const sheets = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.css'));
  return [
    ...lackingInScripts('tsconfig.json'),
    ...sheets.flatMap((name) =>
      lackingInStyles(readFileSync(join('src', name), 'utf8')).map((use) => `${name}: ${use}`),
    ),
  ].map((use) => `${use} is not in Safari ${FLOOR}.`);
}
