import { LifeError } from '../life/error.ts';
import { Device } from './device.ts';

let shared: Device | undefined;

/** The one device for fields that have no canvas. A page may keep only 16 contexts. */
export function offscreenDevice(): Device {
  if (typeof OffscreenCanvas === 'undefined') {
    throw new LifeError('no-webgl2', 'A field needs WebGL2, so it runs only in a browser.');
  }
  shared ??= new Device(new OffscreenCanvas(1, 1));
  return shared;
}
