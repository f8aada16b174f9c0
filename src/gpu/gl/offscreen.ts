import { Device } from './device.ts';

let shared: Device | undefined;

/** The one device for fields that have no canvas. A page may keep only 16 contexts. */
export function offscreenDevice(): Device {
  shared ??= new Device(hiddenCanvas(), true);
  return shared;
}

/** An element wherever there can be one, since Safari before 17 has no WebGL2 on an OffscreenCanvas. */
function hiddenCanvas(): HTMLCanvasElement | OffscreenCanvas {
  if (typeof document !== 'undefined') return Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  return new OffscreenCanvas(1, 1);
}
