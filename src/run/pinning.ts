import type { EngineChoice } from '../engine/engine.ts';
import { autoEngineOf } from './engines.ts';
import type { Run } from './run.ts';

export function engineChoiceOf(run: Run): EngineChoice {
  return autoEngineOf(run).choice;
}

/** It is no change to the field, so it is not undone. If that engine cannot hold the field, the choice stays as it was. */
export function pinEngine(run: Run, choice: EngineChoice, signal?: AbortSignal): Promise<void> {
  return run.inspect(signal, (_, stop) => autoEngineOf(run).pin(choice, stop));
}

/** Hands the unbounded plane to HashLife now, and leaves it free to move again. */
export async function tryHashLife(run: Run): Promise<void> {
  await pinEngine(run, 'hashlife');
  await pinEngine(run, 'auto');
}
