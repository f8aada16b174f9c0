import type { Cells } from '../../life/cells.ts';
import type { PatternInfo } from '../../life/pattern.ts';
import type { Point } from '../../life/rect.ts';
import { gollyOrigin } from '../rules/edge-suffix.ts';

/** Writes a file in pieces, so that a huge field never has to be in memory at once. The file is the pieces joined. */
export interface PatternWriter {
  /** Takes the next horizontal band, top first, in the pattern's own coordinates. */
  add(band: Cells): string;
  finish(): string;
}

/** What a format does with the runs of a pattern, which come in reading order. */
export interface RunEncoder {
  readonly header: string;
  run(x: number, y: number, length: number, state: number): void;
  end(): void;
}

export type Emit = (text: string) => void;

/** The pattern's top-left corner in Golly's coordinates. */
export function gollyPosition({ position, surface }: PatternInfo): Point {
  const origin = gollyOrigin(surface);
  return { x: position.x - origin.x, y: position.y - origin.y };
}
