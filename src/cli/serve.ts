import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Resource } from './site.ts';

const LOOPBACK = '127.0.0.1';

/** Resolves with the address. A port of 0 is any free one. */
export async function serve(site: Map<string, Resource>, port: number): Promise<string> {
  const server = createServer(({ method, url = '', headers }, response) => {
    // Another site could point its own name at this address, and so read the file.
    const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '');
    const resource = site.get(url.split('?')[0]);
    if (!isLocal) response.writeHead(403).end();
    else if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { allow: 'GET, HEAD' }).end();
    else if (!resource) response.writeHead(404).end();
    else {
      const safety = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
      response.writeHead(200, { 'content-type': resource.type, ...safety }).end(resource.body);
    }
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
