import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import { onPath } from './launch.ts';

const PREFERENCES = {
  'webgl.force-enabled': true,
  // A first run would put its own page in front, and a tab behind it has its timers slowed.
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
  // With this Firefox asks the network for nothing of its own. It still reaches the loopback address.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

/**
 * Opens the tests in the Firefox that is installed, which needs a display. Playwright cannot: it drives only its own
 * build, and over WebDriver BiDi it sends commands that Firefox ESR lacks. The tests need no driving anyway.
 */
export function installedFirefox() {
  return defineBrowserProvider({
    name: 'firefox',
    providerFactory() {
      let running: { firefox: ChildProcess; profile: string } | undefined;
      return {
        name: 'firefox',
        supportsParallelism: false,
        getCommandsContext: () => ({}),
        async openPage(_, url) {
          const program = onPath('firefox-esr') ?? onPath('firefox');
          if (!program) throw new Error('Neither firefox-esr nor firefox is on the PATH.');
          const profile = mkdtempSync(join(tmpdir(), 'bitglider-'));
          const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
          writeFileSync(join(profile, 'user.js'), lines.join(''));
          running = {
            profile,
            firefox: spawn(program, ['--new-instance', '--profile', profile, url], { stdio: 'ignore' }),
          };
        },
        async close() {
          if (!running) return;
          if (running.firefox.kill()) await once(running.firefox, 'exit');
          rmSync(running.profile, { recursive: true, force: true, maxRetries: 5 });
        },
      };
    },
  });
}
