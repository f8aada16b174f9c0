import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

/** Builds the page and some parts of the package into a scratch folder, and serves the page under a sub-path. */
export async function serveBuilt(modes: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'bitglider-'));
  const outDir = join(folder, 'dist');
  await build({ logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  for (const mode of modes) await build({ mode, logLevel: 'warn', build: { outDir: join(folder, 'lib') } });
  copyFileSync('package.json', join(folder, 'package.json'));
  const server = await preview({ base: '/life/', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  return {
    folder,
    site: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
