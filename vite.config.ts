import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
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

export default defineConfig(({ mode }) => ({
  base: './',
  oxc: { jsx: { importSource: 'preact' } },
  test: mode === 'test' ? tests() : undefined,
}));
