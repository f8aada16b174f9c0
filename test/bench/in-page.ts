import { STAGES } from '../../src/bench/suite.ts';
import { report } from '../../src/bench/table.ts';
import { offscreenDevice } from '../../src/gpu/offscreen.ts';
import { GOLLY_STAGES } from './golly-stages.ts';

export async function measureSpeed(hasGolly: boolean, filter: string) {
  const device = offscreenDevice();
  const rows = [];
  for (const { name, run } of [...STAGES, ...(hasGolly ? GOLLY_STAGES : [])]) {
    if (!name.includes(filter)) continue;
    console.info(`Measuring ${name}`);
    rows.push(...(await run({ device })));
  }
  const hasTargets = device.renderer.includes('llvmpipe');
  const missed = hasTargets && rows.some(({ ours, theirs, must = 0 }) => ours / theirs < must);
  return { renderer: device.renderer, text: report(device.renderer, rows, hasTargets), missed };
}
