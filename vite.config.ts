import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  test: {
    projects: [{ test: { name: 'pure', include: ['test/{life,formats,reference,kernel}/**/*.test.ts'] } }],
  },
});
