import type { Budget } from '../engine/budget.ts';
import { suitsHashLife } from '../engine/change.ts';
import type { EngineChoice } from '../engine/engine.ts';
import type { SavedRun } from '../engine/saved-run.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { Gpu, loadHashLife } from './gpu.ts';
import { Run } from './run.ts';

/** Opens a run that has no canvas. Outside a browser there is no GPU, and only what HashLife can hold is run. */
export async function openUnseen(
  saved: SavedRun,
  budget: Budget,
  options?: ProgressOptions,
  choice?: EngineChoice,
): Promise<Run> {
  if ('document' in globalThis || 'OffscreenCanvas' in globalThis)
    return Gpu.shared().open(saved, budget, options, choice);
  if (choice !== 'gpu' && suitsHashLife(saved.opening.start)) {
    return Run.open(await loadHashLife(budget), budget, saved, options);
  }
  throw new LifeError(
    'no-webgl2',
    'This field needs WebGL2, so it runs in a browser, or from a terminal with "bitglider run". Node itself runs only the unbounded plane, on HashLife.',
  );
}
