import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';

export const FOLDER = inject('built');
const COMMAND = join(FOLDER, 'lib/cli.js');

export const finish = (...args: string[]) =>
  spawnSync(process.execPath, [COMMAND, ...args], { cwd: FOLDER, encoding: 'utf8', timeout: 20_000 });

export async function start(args: string[], env = process.env) {
  const command = spawn(process.execPath, [COMMAND, '--port', '0', ...args], { cwd: FOLDER, env });
  onTestFinished(() => void command.kill());
  const [output] = await Promise.race([once(command.stdout, 'data'), once(command.stderr, 'data')]);
  expect(String(output)).toContain('Bitglider is at');
  return /http\S+/.exec(String(output))[0];
}
