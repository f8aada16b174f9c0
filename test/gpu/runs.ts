import { type Budget, budgetOf } from '../../src/engine/budget.ts';
import { type Opening, openingOf } from '../../src/engine/change.ts';
import { runOf } from '../../src/engine/saved-run.ts';
import { parsePattern } from '../../src/formats/read/parse.ts';
import { GpuEngine } from '../../src/gpu/engine.ts';
import { Device } from '../../src/gpu/gl/device.ts';
import { offscreenDevice } from '../../src/gpu/gl/offscreen.ts';
import { Run } from '../../src/run/run.ts';
export const freshDevice = () => new Device(new OffscreenCanvas(1, 1));

/** A run on the GPU, with its engine laid open. */
export async function openRun(opening: Opening, device = offscreenDevice(), budget: Partial<Budget> = {}) {
  const whole = { ...budgetOf(), ...budget };
  const engine = new GpuEngine(device, whole);
  return Object.assign(await Run.open(engine, whole, runOf(opening)), { engine });
}

export const openRle = (rle: string, device?: Device) => openRun(openingOf(parsePattern(rle)), device);
