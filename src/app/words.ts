import type { Edges, Surface } from '../life/surface.ts';

const EDGE_NAMES: Record<Edges, string> = {
  torus: 'torus',
  plane: 'plane',
  klein: 'Klein bottle',
  cross: 'cross-surface',
  sphere: 'sphere',
  unbounded: 'unbounded',
};

export function whole(value: number): string {
  return value.toLocaleString('en');
}

/** Three digits and a word, such as 41.5 billion. */
export function roughly(value: number): string {
  return value.toLocaleString('en', {
    maximumSignificantDigits: 3,
    notation: value < 1e6 ? 'standard' : 'compact',
    compactDisplay: 'long',
  });
}

export function describeSurface({ edges, width, height }: Surface): string {
  if (edges === 'unbounded') return 'unbounded';
  return `${width}×${height} ${EDGE_NAMES[edges]}`.replace('Infinity', '∞');
}
