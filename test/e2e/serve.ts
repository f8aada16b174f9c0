import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import type { TestProject } from 'vitest/node';

/** Builds the page and serves it under a sub-path, as a static host would. */
export default async function serveBuiltPage(project: TestProject) {
  const outDir = mkdtempSync(join(tmpdir(), 'bitglider-'));
  await build({ logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  const server = await preview({ base: '/life/', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  project.provide('site', server.resolvedUrls?.local[0]);
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
}
