import type { Visitor } from './visitor.ts';

/** Holds every large file back, once it has been asked for, until `releaseFiles()` is called. */
export const HOLD_LARGE_FILES = `{
  const { arrayBuffer } = Blob.prototype;
  const released = new Promise((resolve) => (window.releaseFiles = resolve));
  Blob.prototype.arrayBuffer = async function () {
    window.largeFileAsked ||= this.size > 1e6;
    if (this.size > 1e6) await released;
    const bytes = await arrayBuffer.call(this);
    if (this.size > 1e6) window.largeFileRead = true;
    return bytes;
  };
}`;

/** Drops an RLE with every other cell alive in rows of 7200. */
export function dropRows({ page }: Visitor, rows: number) {
  return page.evaluate((count) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(count).fill(`${'ob'.repeat(3600)}$\n`), 'large.rle'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, rows);
}
