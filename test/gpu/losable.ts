import { Device } from '../../src/gpu/gl/device.ts';

/** A device whose context a test can take away. It comes back by itself, as a browser's does. */
export function losableDevice() {
  const device = new Device(new OffscreenCanvas(1, 1));
  const control = device.gl.getExtension('WEBGL_lose_context');
  const state = { losses: 0, restores: true };
  device.addEventListener('lost', () => {
    state.losses++;
    if (state.restores) setTimeout(() => control.restoreContext(), 2);
  });
  return {
    device,
    state,
    restore: () => control.restoreContext(),
    /** Resolves when the context is gone. */
    async loseAfter(milliseconds: number) {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      await device.ready();
      const lost = new Promise((resolve) => device.addEventListener('lost', resolve, { once: true }));
      control.loseContext();
      await lost;
    },
  };
}
