import { chromium, type Page } from 'playwright';
import { markdownTable } from '../../src/bench/table.ts';
import { serveBuilt } from '../browser/built-site.ts';
import { GL_SPY } from '../browser/gl-spy.ts';
import { heapOf } from '../browser/heap.ts';
import { launchOptions } from '../browser/launch.ts';
import { openSourcePage } from '../browser/source-page.ts';

const minutes = Number(process.argv[2] ?? 20);
/** Fences and buffers come and go within a frame, and the engine still optimises code after a while. */
const SLACK = { objects: 10, heapBytes: 2 ** 20 };

const browser = await chromium.launch(launchOptions());
const rows: string[][] = [];
const start = Date.now();

async function sample(page: Page, when: string) {
  const [objects, bytes] = await page.evaluate('[glSpy.objects, glSpy.bytes]');
  const heap = await heapOf(page);
  const mebibytes = [bytes, heap.objects, heap.buffers].map((each) => (each / 2 ** 20).toFixed(2));
  rows.push([((Date.now() - start) / 60_000).toFixed(1), when, String(objects), ...mebibytes]);
  return { objects, heapBytes: heap.objects + heap.buffers };
}

/** The first sample is left out, since programs are still being compiled. */
function checkFlat(what: string, [, first, ...later]: (typeof SLACK)[]) {
  const last = later.at(-1);
  const verdict = !last
    ? 'too short to tell'
    : Object.entries(SLACK).some(([key, slack]) => last[key] > first[key] + slack)
      ? 'GROWS'
      : 'flat';
  console.log(`${what}: ${verdict}`);
  if (verdict !== 'flat') process.exitCode = 1;
}

async function createAndDispose() {
  const { page, call, close } = await openSourcePage(browser, GL_SPY);
  const samples = [];
  for (let rounds = 200; rounds <= 1000; rounds += 200) {
    await call('/test/soak/in-page.ts', 'churn', 200);
    samples.push(await sample(page, `${rounds} fields disposed of`));
  }
  await page.close();
  await close();
  checkFlat('Creating and disposing', samples);
}

/** Samples each time the tour comes round to its first scene, so that like is compared with like. */
async function tour() {
  const { site, close } = await serveBuilt();
  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  page.on('pageerror', (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  await page.addInitScript(GL_SPY);
  await page.goto(site);
  const samples = [];
  for (let before = '', end = Date.now() + minutes * 60_000; Date.now() < end; await page.waitForTimeout(500)) {
    const caption = await page.locator('.hint, .caption').textContent();
    if (caption.startsWith('One solid block') && before !== caption)
      samples.push(await sample(page, `Tour, lap ${samples.length + 1}`));
    before = caption;
  }
  await close();
  checkFlat('The tour', samples);
}

try {
  await Promise.all([createAndDispose(), tour()]);
  console.log(markdownTable(['Minute', 'When', 'GL objects', 'Textures, MiB', 'Heap, MiB', 'Buffers, MiB'], rows));
} finally {
  await browser.close();
}
