import { NaiveLife } from '../gpu/passes/naive.ts';
import type { Rect } from '../life/rect.ts';
import { engineOf } from './engines.ts';
import type { Run } from './run.ts';
/** What the benchmark compares with: a cell a texel. */
export interface NaiveRival {
  readonly generation: number;
  step(generations: number): Promise<void>;
  read(area: Rect): Promise<Uint8Array>;
  dispose(): void;
}

/** What the benchmark may do to a run beyond using it. */
export interface Tuner {
  /** Resolves when the run has its fastest kernel. */
  tune(): Promise<void>;
  setSkipping(skips: boolean): void;
  naiveRival(): NaiveRival;
}

export function tunerOf(run: Run): Tuner {
  const engine = engineOf(run);
  return {
    tune: async () => engine.held.kernels.tune?.(),
    setSkipping: (skips) => (engine.maySkip = skips),
    naiveRival: () => new NaiveLife(engine.held.field),
  };
}
