import { expect } from 'vitest';
import type { Visitor } from './visitor.ts';
export async function copyLink(visitor: Visitor) {
  await visitor.press('Copy link');
  await visitor.expectMessage('The link is copied');
  return visitor.clipboard();
}

/** Waits until the store holds so many saves, and the newest of them is at the page's generation. */
export async function expectSaves(visitor: Visitor, count: number) {
  const generations = async () => (await visitor.stored('progress', count)).map(({ generation }) => generation);
  await expect.poll(generations).toContain(await visitor.generation());
}
