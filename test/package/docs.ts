import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

/** The fenced examples of one language, in their order. */
export function blocksOf(language: string, pages = PAGES) {
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms');
  const blocks = pages.flatMap((page) => [...readFileSync(page, 'utf8').matchAll(fence)].map(([, code]) => code));
  assert.ok(blocks.length > 0, `The docs have no ${language} example.`);
  return blocks;
}
