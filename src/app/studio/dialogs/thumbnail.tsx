import type { VNode } from 'preact';
import type { Sketch } from '../../../editor/sketch.ts';

export function Thumbnail({ width, height, runs }: Sketch): VNode {
  const side = Math.max(width, height, 6) + 2;
  return (
    <svg class="thumbnail" viewBox={`${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`} aria-hidden="true">
      <path d={runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h-${length}z`).join('')} />
    </svg>
  );
}
