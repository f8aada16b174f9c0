import { nextTask } from '../life/next-task.ts';
import type { Reply, Request } from './host.ts';
// Inline, since a worker's script may not come from another origin, and the element may.
import HashLifeWorker from './worker.ts?worker&inline';

/** Replies come in the order of the requests. */
export type Connection = (request: Request) => Promise<Reply>;

let shared: Promise<Connection> | undefined;

/** One worker serves every field. Where a page's content policy forbids it, HashLife runs in slices on this thread. */
export function connect(): Promise<Connection> {
  shared ??= toWorker().catch(toThisThread);
  shared.catch(() => (shared = undefined));
  return shared;
}

async function toWorker(): Promise<Connection> {
  const worker = new HashLifeWorker();
  const waiting: { resolve(reply: Reply): void; reject(error: unknown): void }[] = [];
  worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
  worker.onerror = (event) => waiting.shift()?.reject(event);
  const send: Connection = (request) =>
    new Promise((resolve, reject) => {
      worker.postMessage(request);
      waiting.push({ resolve, reject });
    });
  // Only an answer shows that it has started.
  await send({ universe: 0, bytes: 0, method: 'drop', values: [] });
  return send;
}

async function toThisThread(): Promise<Connection> {
  const { answer } = await import('./host.ts');
  let last: Promise<unknown> = Promise.resolve();
  return (request) => {
    const reply = last.then(nextTask).then(() => answer(request));
    last = reply;
    return reply;
  };
}
