import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { chosenRenderer, launchOptions } from './test/browser/launch.ts';

/** Made only for tests, since it looks for a browser and may download one. */
function tests(): ViteUserConfig['test'] {
  return {
    // Software renderers use every core, so files gain nothing from running side by side.
    fileParallelism: false,
    projects: [
      {
        test: {
          name: 'pure',
          include: ['test/{life,formats,reference,kernel,board,editor,storage,app}/**/*.test.ts'],
          testTimeout: 60_000,
        },
      },
      {
        optimizeDeps: { include: ['twgl.js', 'fast-check'] },
        test: {
          name: 'gpu',
          include: ['test/{gpu,sim,api}/**/*.test.ts'],
          testTimeout: 180_000,
          provide: { renderer: chosenRenderer().name },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          globalSetup: 'test/e2e/serve.ts',
          testTimeout: 120_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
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
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'",
      },
    },
  ],
};

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [contentSecurityPolicy],
  build: { outDir: 'dist/site' },
  test: mode === 'test' ? tests() : undefined,
}));
