import { parsePattern } from '../../src/formats/read/parse.ts';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import type { Device } from '../../src/gpu/gl/device.ts';
import { Field } from '../../src/gpu/field.ts';
import { buildKernel } from '../../src/gpu/passes/kernel.ts';
import { layOut } from '../../src/gpu/layout.ts';
import { Slicer } from '../../src/gpu/gl/slices.ts';
import { pourSoup } from '../../src/gpu/passes/soup.ts';
import { step } from '../../src/gpu/passes/step.ts';
import { RuleProgram } from '../../src/kernel/program.ts';
import { budgetOf } from '../../src/engine/budget.ts';
import { openingOf } from '../../src/engine/change.ts';
import { VARIANTS } from '../../src/gpu/tuning/variants.ts';
import { Simulation } from '../../src/run/run.ts';

/** Runs a task while some methods of a context report each call. */
async function watching({ gl }: Device, watchers: Record<string, () => unknown>, task: () => Promise<unknown>) {
  for (const [name, watcher] of Object.entries(watchers)) {
    gl[name] = (...values) => {
      watcher();
      return WebGL2RenderingContext.prototype[name].apply(gl, values);
    };
  }
  await task();
  for (const name of Object.keys(watchers)) delete gl[name];
}

const GENERATIONS = 1792;

/** The draws and blits of the fastest kernel on a soup, with sleeping on, where a whole pass fits a slice. */
export async function callsPerEightGenerations(device: Device, text: string) {
  const { rule, surface } = parseRule(text);
  const built = buildKernel(new RuleProgram(rule), { ...VARIANTS.at(-1), walled: false });
  const kernel = { ...built, slicer: new Slicer(2 ** 16) };
  const field = await Field.create(device, layOut(surface, 1));
  await pourSoup(field, { density: 0.5, seed: 1 }, field.cells, field.cells);
  field.sleep.enabled = true;
  let calls = 0;
  const count = () => calls++;
  await watching(device, { drawArrays: count, blitFramebuffer: count }, () =>
    kernel.slicer.run(device, step(field, kernel, GENERATIONS)),
  );
  field.dispose();
  return (calls * 8) / GENERATIONS;
}

/** The readbacks while a blinker runs on the unbounded plane, and those during which nothing more was drawn. */
export async function readbacksOf(device: Device, generations: number) {
  const simulation = await Simulation.open(device, budgetOf(), openingOf(parsePattern('3o!')));
  simulation.playhead.recorder.enabled = false;
  simulation.world.maySleep = false;
  await simulation.world.kernels.tune();
  const drawsWhenAsked: number[] = [];
  let [draws, all, waitedFor] = [0, 0, 0];
  const watchers = {
    drawArrays: () => draws++,
    readPixels: () => drawsWhenAsked.push(draws),
    getBufferSubData() {
      all++;
      if (drawsWhenAsked.shift() === draws) waitedFor++;
    },
  };
  await watching(device, watchers, () => simulation.step(generations));
  await simulation.dispose();
  return { all, waitedFor };
}
