import type { GpuEngine } from '../gpu/engine.ts';
import type { Run } from './run.ts';

const engines = new WeakMap<Run, GpuEngine>();

export function noteEngine(run: Run, engine: GpuEngine): void {
  engines.set(run, engine);
}

/** The way to a run's textures, which the linter keeps to this folder. */
export function engineOf(run: Run): GpuEngine {
  const engine = engines.get(run);
  if (!engine) throw new Error('The run was not opened on a GPU.');
  return engine;
}
