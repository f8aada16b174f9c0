import { type Rect, translate } from '../../life/rect.ts';
import type { Field } from '../field.ts';
import { sides } from '../gl/device.ts';
import type { Work } from '../gl/slices.ts';
import { BANDS_PER_TILE } from '../layout.ts';
import type { Kernel } from './kernel.ts';
import { ghostDepth, refreshGhosts } from './seam.ts';

/** The generations in a full pass. Step counts that are multiples of it are the fastest. */
export function strideOf(field: Field, kernel: Kernel): number {
  return Math.min(kernel.reach, ghostDepth(field.layout, kernel.rule));
}

/** The ping-pong step. Dropping it in mid-pass skips the swap, so the field stays on an exact generation. */
export function* step(field: Field, kernel: Kernel, generations: number): Work {
  for (let left = generations; left > 0; ) {
    const stride = Math.min(left, strideOf(field, kernel));
    if (field.ghostsLeft < stride) yield* refreshGhosts(field, kernel);

    // An odd pass of a strobing rule is not the same map as the pass before it.
    if (kernel.rule.strobes && stride % 2 === 1) field.sleep.wakeAll();
    const skips = field.sleep.beginPass(stride);
    const cost = skips ? field.sleep.cost : 1;
    for (const band of kernel.slicer.bands(field.tiles, cost)) {
      drawBand(field, kernel, stride, band, skips);
      yield skips ? kernel.slicer.guess(band.width * band.height * cost) : band.width * band.height;
    }

    field.swap(stride);
    left -= stride;
    yield* field.sleep.endPass(kernel.slicer);
  }
}

function drawBand(field: Field, kernel: Kernel, generations: number, band: Rect, skips: boolean): void {
  const { device, old, next, tiles, generation } = field;
  const [x, y] = field.origin;
  const cover = field.sleep.cover(band, skips);
  for (let layer = 0; layer < next.layers; layer += kernel.targets) {
    device.draw({
      viewport: tiles,
      ...cover,
      shader: kernel.shader,
      to: next.framebuffer(layer, kernel.targets),
      area: band,
      uniforms: {
        ...cover.uniforms,
        u_old: old.texture,
        u_texelSize: [1 / tiles.width, 1 / tiles.height],
        u_leftColumn: old.stagger === 0 ? 0 : -1,
        u_firstBand: layer % BANDS_PER_TILE,
        u_plane: Math.floor(layer / BANDS_PER_TILE),
        u_generations: generations,
        u_walls: sides(translate(field.cells, { x, y })),
        u_inverted: [generation, generation + generations].map((at) => (at % 2) * 0xffffffff),
      },
    });
  }
}
