const GIBIBYTE = 2 ** 30;
const CHANGES_BYTES = 2 ** 27;
const ASSUMED_GIBIBYTES = { touch: 1, other: 4 };

/** Bytes of GPU memory for a field's two textures. WebGL cannot report how much there is. */
export interface Budget {
  /** For a size that somebody asked for. */
  readonly field: number;
  /** For an unbounded field that grows by itself, so that a gun left running does not exhaust a phone. */
  readonly growth: number;
  /** Bytes of ordinary memory for HashLife's squares. */
  readonly hashLife: number;
  /** And for the checkpoints that shorten a rewind. */
  readonly checkpoints: number;
  /** And for the changes that can be undone or met again. Beyond it the oldest are dropped. */
  readonly changes: number;
}

/** A stated budget serves for both sizes on the GPU. Otherwise a field gets a quarter of the device's memory, up to 1 GiB. */
export function budgetOf(stated?: number): Budget {
  // Safari and Firefox do not say, and nor does any browser over plain http.
  const { maxTouchPoints = 0, deviceMemory = ASSUMED_GIBIBYTES[maxTouchPoints > 0 ? 'touch' : 'other'] } =
    (globalThis.navigator ?? {}) as { maxTouchPoints?: number; deviceMemory?: number };
  const usual = Math.min(deviceMemory / 4, 1) * GIBIBYTE;
  const field = stated ?? usual;
  return { field, growth: stated ?? field / 8, hashLife: usual / 4, checkpoints: field / 8, changes: CHANGES_BYTES };
}
