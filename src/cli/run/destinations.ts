import { once } from 'node:events';
import { type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileError } from '../files.ts';

export const STANDARD_OUTPUT = '-';

const PROBLEMS = {
  ENOENT: 'Its folder does not exist.',
  EISDIR: 'It is a folder.',
  EACCES: 'It may not be written.',
  ENOSPC: 'The disk is full.',
};

/** Where an output goes. A file is written under another name, and takes its own only when it is whole. */
export interface Destination {
  write(bytes: Uint8Array | string): Promise<void>;
  finish(): Promise<void>;
  abandon(): Promise<void>;
}

export async function openDestination(name: string, signal: AbortSignal): Promise<Destination> {
  if (name === STANDARD_OUTPUT) return standardOutput(signal);
  const refuse = (error: unknown): never => {
    throw fileError(name, error, PROBLEMS);
  };
  // A device or a pipe cannot be replaced, and a link must stay one.
  const isSpecial = await stat(name).then(
    (found) => !found.isFile(),
    () => false,
  );
  const path = await realpath(name).catch(() => name);
  const draft = isSpecial ? name : join(dirname(path), `.${basename(path)}.${process.pid}.part`);
  const handle: FileHandle = await open(draft, 'w').catch(refuse);
  return {
    write: (bytes) => handle.writeFile(bytes).catch(refuse),
    async finish(): Promise<void> {
      await handle.close().catch(refuse);
      if (!isSpecial) await rename(draft, path).catch(refuse);
    },
    async abandon(): Promise<void> {
      await handle.close().catch(() => {});
      if (!isSpecial) await rm(draft, { force: true });
    },
  };
}

function standardOutput(signal: AbortSignal): Destination {
  return {
    async write(bytes): Promise<void> {
      if (!process.stdout.write(bytes)) await once(process.stdout, 'drain', { signal });
    },
    finish: async () => {},
    abandon: async () => {},
  };
}
