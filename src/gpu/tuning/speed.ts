import type { Device } from '../gl/device.ts';
import type { Work } from '../gl/slices.ts';
import type { Kernel } from '../passes/kernel.ts';
import { step } from '../passes/step.ts';
import { withScratchField } from './self-check.ts';

const SIZE = { width: 2048, height: 2048 };
const SAMPLE_MS = 200;

/** The cells that a kernel updates in a millisecond at one generation a pass, as a field at a watchable speed runs. */
export function singleStepSpeed(device: Device, kernel: Kernel): Promise<number> {
  return withScratchField(device, kernel, SIZE, async (field) => {
    const start = performance.now();
    function* singleSteps(): Work {
      while (performance.now() - start < SAMPLE_MS) yield* step(field, kernel, 1);
    }
    await kernel.slicer.run(device, singleSteps());
    return (SIZE.width * SIZE.height * field.generation) / (performance.now() - start);
  });
}
