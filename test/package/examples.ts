import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const IMPORT_MAP =
  '<script type="importmap">{"imports": {"bitglider": "./node_modules/bitglider/lib/index.js"}}</script>';

function blocksOf(language: string) {
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms');
  const blocks = PAGES.flatMap((page) => [...readFileSync(page, 'utf8').matchAll(fence)].map(([, code]) => code));
  assert.ok(blocks.length > 0, `The docs have no ${language} example.`);
  return blocks;
}

/** A page in the folder of a project that has installed Bitglider. `site` only lends it a secure origin. */
async function pageIn(browser: Browser, site: string, folder: string, html: string) {
  const page = await browser.newPage();
  await page.route(`${site}project/**`, (route) => {
    const path = route.request().url().slice(`${site}project/`.length);
    return route.fulfill(
      path
        ? { path: join(folder, path) }
        : { contentType: 'text/html', body: `<!doctype html><meta charset="utf-8">${html}` },
    );
  });
  await page.goto(`${site}project/`);
  return page;
}

/** Each `console.log(…); // text` of a script must log that text, and each element must come to life. */
export async function runExamples(browser: Browser, site: string, folder: string) {
  for (const code of blocksOf('js')) {
    const page = await pageIn(browser, site, folder, IMPORT_MAP);
    const logged = await page.evaluate(`(async () => {
      const lines = [];
      console.log = (...values) => lines.push(values.map((value) => typeof value === 'string' ? value : JSON.stringify(value)).join(' '));
      await import(URL.createObjectURL(new Blob([${JSON.stringify(code)}], { type: 'text/javascript' })));
      return lines;
    })()`);
    assert.deepEqual(
      logged,
      [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, text]) => text),
    );
    await page.close();
  }
  for (const html of blocksOf('html')) {
    const page = await pageIn(browser, site, folder, html);
    await page.waitForFunction('document.querySelector("bit-glider").generation > 2');
    await page.close();
  }
}
