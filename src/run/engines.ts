import { GpuEngine } from '../gpu/engine.ts';
import type { AutoEngine } from './auto-engine.ts';
import type { Run } from './run.ts';

const engines = new WeakMap<Run, AutoEngine>();

export function noteEngine(run: Run, engine: AutoEngine): void {
  engines.set(run, engine);
}

/** The way to a run's cells, which the linter keeps to this folder. */
export function autoEngineOf(run: Run): AutoEngine {
  const engine = engines.get(run);
  if (!engine) throw new Error('The run was not opened on a GPU.');
  return engine;
}

/** And to its textures. */
export function engineOf(run: Run): GpuEngine {
  const { current } = autoEngineOf(run);
  if (!(current instanceof GpuEngine)) throw new Error('The run is on HashLife.');
  return current;
}
