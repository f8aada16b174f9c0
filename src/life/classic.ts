import type { Rect } from './rect.ts';
import type { Surface } from './surface.ts';

/** The scene of the Pascal program that Bitglider grew from: a filled block on a torus the size of a VGA screen. */
export const CLASSIC_SURFACE: Surface = { edges: 'torus', width: 640, height: 480 };
export const CLASSIC_BLOCK: Rect = { x: 219, y: 139, width: 200, height: 200 };
