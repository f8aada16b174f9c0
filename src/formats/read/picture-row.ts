import type { Draft, Reading } from './draft.ts';
import type { Lines } from './lines.ts';

const CELLS_PER_SLICE = 2 ** 16;

/** Reads the current line as a row of cells, one a character, as plaintext and Life 1.05 draw them. */
export function* readPictureRow(lines: Lines, draft: Draft, x: number, y: number): Reading {
  const { text } = lines;
  draft.checkReach(x + text.length, y + 1, 0);
  for (let index = 0; index < text.length; index++) {
    const symbol = text[index];
    if (symbol === 'O' || symbol === '*' || symbol === 'o' || symbol === 'X') draft.setRun(x + index, y, 1, 1);
    else if (symbol !== '.') throw lines.stray(index, 'a cell', '. for a dead one, or O or * for a live one');
    if ((index + 1) % CELLS_PER_SLICE === 0) yield lines.progress(index);
  }
}
