import { type Bitmap, bitmapsOf, forEachWord } from '../life/bitmap.ts';
import { Cells } from '../life/cells.ts';
import type { Credits } from '../life/pattern.ts';
import type { Point, Rect } from '../life/rect.ts';
import type { Soup } from '../life/soup.ts';
import type { Change, Edit } from '../engine/change.ts';
import { storedRule, readStoredRule } from './stored-values.ts';

// Version 1 of the autosave, as docs/stored-formats.md describes it. Changing these types takes a new version.
type StoredEdit =
  | { kind: 'clear' }
  | { kind: 'soup'; soup: Soup; area: Rect }
  | { kind: 'bitmap'; bitmap: Bitmap }
  | { kind: 'stamp'; bitmaps: Bitmap[]; position: Point; erase: boolean };

export interface StoredChange {
  start?: { rule: string; generation: number; credits?: Credits };
  convert?: { rule: string; shift: Point };
  edits: StoredEdit[];
}

export function storeChange({ start, convert, edits }: Change): StoredChange {
  return {
    ...(start && { start: { rule: storedRule(start), generation: start.generation, credits: start.credits } }),
    ...(convert && { convert: { rule: storedRule(convert), shift: convert.shift } }),
    edits: edits.map(storeEdit),
  };
}

export function reviveChange({ start, convert, edits }: StoredChange): Change {
  return {
    start: start && { ...start, ...readStoredRule(start.rule) },
    convert: convert && { ...convert, ...readStoredRule(convert.rule) },
    edits: edits.map(reviveEdit),
  };
}

function storeEdit(edit: Edit): StoredEdit {
  if (edit.kind !== 'stamp') return edit;
  return { kind: 'stamp', bitmaps: [...bitmapsOf(edit.cells)], position: edit.position, erase: edit.erase === true };
}

function reviveEdit(edit: StoredEdit): Edit {
  if (edit.kind !== 'stamp') return edit;
  const cells = new Cells();
  for (const bitmap of edit.bitmaps) forEachWord(bitmap, (x, y, plane, bits) => cells.addWord(x, y, plane, bits));
  return { kind: 'stamp', cells, position: edit.position, erase: edit.erase };
}
