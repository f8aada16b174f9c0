#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { DEFAULT_PORT, parseOptions, USAGE } from './options.ts';
import { serve } from './serve.ts';
import { readSite } from './site.ts';

// Built, this file lies in lib/, beside dist/ and package.json.
const PACKAGE = new URL(/* @vite-ignore */ '..', import.meta.url);
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

async function main(): Promise<void> {
  const { file, query, port, opens, help, version } = parseOptions(process.argv.slice(2));
  if (help) return console.log(USAGE);
  if (version) return console.log(JSON.parse(await readFile(new URL('package.json', PACKAGE), 'utf8')).version);

  const site = await readSite(new URL('dist/', PACKAGE), file);
  // The port stays the same where it can, since a browser keeps autosaves by address.
  const address = await serve(site, port ?? DEFAULT_PORT).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    return serve(site, 0);
  });
  console.log(`Bitglider is at ${address}${query}\nPress Ctrl+C to stop.`);
  if (opens) openBrowser(address + query);
}

function openBrowser(address: string): void {
  const [command, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(command, [...args, address], { stdio: 'ignore', detached: true })
    .on('error', () => console.log('No browser could be started, so open that address yourself.'))
    .unref();
}

main().catch((error) => {
  console.error(`bitglider: ${error.message}`);
  process.exitCode = 1;
});
