import type { Page } from 'playwright';

/** The bytes of a page's JavaScript objects and of its array buffers, after a garbage collection. */
export async function heapOf(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return { objects: usedSize, buffers: backingStorageSize };
}
