/** Options of anything that can take long. Aborting rejects with the signal's reason. */
export interface ProgressOptions {
  readonly signal?: AbortSignal;
  /** Called with the share done so far, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** The options for one stage of a longer task, which takes it from one share done to another. */
export function stageOf(options: ProgressOptions | undefined, from: number, to: number): ProgressOptions {
  return { signal: options?.signal, onProgress: (done) => options?.onProgress?.(from + (to - from) * done) };
}
