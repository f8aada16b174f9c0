/** Options of anything that can take long. Aborting rejects with the signal's reason. */
export interface ProgressOptions {
  readonly signal?: AbortSignal;
  /** Called with the share done so far, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}
