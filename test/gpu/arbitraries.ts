import fc from 'fast-check';
import type { Surface } from '../../src/life/surface.ts';

/** Lengths on both sides of every word, band, tile and margin boundary, and the smallest ones. */
export const side = fc.oneof(
  fc.integer({ min: 1, max: 5 }),
  fc
    .tuple(fc.constantFrom(8, 16, 24, 32, 48, 64, 96, 128), fc.integer({ min: -1, max: 1 }))
    .map(([at, off]) => at + off),
  fc.constantFrom(32, 64, 96),
  fc.integer({ min: 6, max: 140 }),
);

export const soup = fc.record({ density: fc.constantFrom(0.2, 0.375, 0.5), seed: fc.nat() });

const sized = (extra: (width: number, height: number, amount: number) => Omit<Surface, 'width' | 'height'>) =>
  fc.tuple(side, side, fc.integer({ min: -140, max: 140 })).map(([width, height, amount]): Surface => {
    return { width, height, ...extra(width, height, amount) };
  });

export const SURFACES = {
  torus: sized(() => ({ edges: 'torus' })),
  plane: sized(() => ({ edges: 'plane' })),
  'shifted torus': sized((width, height, amount) => ({
    edges: 'torus',
    ...(width % 2 ? { shiftX: amount % width } : { shiftY: amount % height }),
  })),
  'Klein bottle': sized((width, height, amount) =>
    amount % 2
      ? { edges: 'klein', twist: 'horizontal', shiftX: amount > 0 && width % 2 === 0 ? 1 : 0 }
      : { edges: 'klein', twist: 'vertical', shiftY: amount > 0 && height % 2 === 0 ? 1 : 0 },
  ),
  'cross-surface': sized(() => ({ edges: 'cross' })),
  sphere: side.map((length): Surface => ({ edges: 'sphere', width: length, height: length })),
};

const counts = (most: number, least = 0) =>
  fc.subarray(Array.from({ length: most + 1 - least }, (_, index) => least + index)).map((list) => list.join(''));

const totalistic = (most: number, suffix = '') =>
  fc.tuple(counts(most, 1), counts(most)).map(([born, kept]) => `B${born}/S${kept}${suffix}`);

const HENSEL_LETTERS = ['ce', 'cekain', 'cekainyqjr', 'cekainyqjrtwz', 'cekainyqjr', 'cekain', 'ce'];
const henselList = fc
  .tuple(...HENSEL_LETTERS.map((letters) => fc.option(fc.subarray([...letters]), { freq: 2 })))
  .map((lists) => lists.map((letters, index) => (letters ? `${index + 1}${letters.join('')}` : '')).join(''));

export const RULES = {
  totalistic: totalistic(8),
  B0: totalistic(8).map((rule) => rule.replace('B', 'B0')),
  'von Neumann': totalistic(4, 'V'),
  hexagonal: totalistic(6, 'H'),
  isotropic: fc.tuple(henselList, henselList).map(([born, kept]) => `B${born}/S${kept}`),
  MAP: fc
    .uint8Array({ minLength: 64, maxLength: 64 })
    .map((bytes) => `MAP${btoa(String.fromCharCode(...bytes)).slice(0, 86)}`),
  Generations: fc
    .tuple(counts(8), counts(8, 1), fc.constantFrom(3, 4, 5, 8, 9, 21))
    .map(([kept, born, states]) => `${kept}/${born}/${states}`),
};
