import type { Device } from './device.ts';
import { createFramebuffer, createTexture } from './texture.ts';

/** Whether a device can draw to so many layers of a field at once. Older iPhones and iPads manage only two. */
export function canDrawTo(device: Device, targets: number): boolean {
  const { gl } = device;
  const texture = createTexture(gl, 'RGBA32UI', { width: 1, height: 1 }, targets);
  const layers = Array.from({ length: targets }, (_, layer) => layer);
  const framebuffer = createFramebuffer(gl, texture, layers);
  const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  device.checkHolds();
  return isComplete;
}
