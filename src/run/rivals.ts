import type { Engine } from '../engine/engine.ts';

/** Each makes an engine without cells. */
export interface EngineMakers {
  gpu(): Engine;
  hashlife(): Promise<Engine>;
}

/** An engine that ends a call sooner than this is keeping up, and is left alone. */
export const FLAT_OUT_MS = 40;
