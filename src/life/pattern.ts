import type { Point, Size } from './rect.ts';
import type { Rule } from './rule.ts';
import type { Surface } from './surface.ts';
import type { PatternCells } from './tree.ts';

/** What a file says about its pattern in words. */
export interface Credits {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
}

/** All of a pattern but its cells. The size reaches from its top-left corner to its last live column and row. */
export interface PatternInfo extends Size, Credits {
  /** Where the top-left corner lies on the surface. */
  readonly position: Point;
  readonly rule: Rule;
  readonly surface: Surface;
  readonly generation: number;
}

export interface Pattern extends PatternInfo {
  /** Counted from the top-left corner, which is the first cell that the file wrote, dead or alive. */
  readonly cells: PatternCells;
  /** What the file held that was ignored and could have changed the cells. */
  readonly warnings: readonly string[];
}

/** The same pattern in the middle of another surface. */
export function inMiddleOf(surface: Surface, pattern: Pattern): Pattern {
  const centred = (length: number, side: number): number => (length === Infinity ? 0 : Math.floor((length - side) / 2));
  const position = { x: centred(surface.width, pattern.width), y: centred(surface.height, pattern.height) };
  return { ...pattern, surface, position };
}
