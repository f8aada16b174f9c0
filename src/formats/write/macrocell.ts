import { LifeError } from '../../life/error.ts';
import type { PatternInfo } from '../../life/pattern.ts';
import { formatCredits } from '../hash-lines.ts';
import { MAX_MACROCELL_NODES } from '../limits.ts';
import { formatRule } from '../rules/rule-string.ts';
import { type Emit, gollyPosition, type RunEncoder } from './pattern-writer.ts';

/** The unfinished nodes of one level, by column. Their parts are children, states, or the rows of a bitmap. */
interface NodeRow {
  y: number;
  readonly nodes: Map<number, number[]>;
}

/** Builds the quadtree from the top down, holding one row of nodes a level. A node is written once the runs pass it. */
export function encodeMacrocell(info: PatternInfo, emit: Emit): RunEncoder {
  const hasBitmaps = info.rule.states === 2;
  const leafLevel = hasBitmaps ? 3 : 1;
  const leafSide = 2 ** leafLevel;
  const corner = gollyPosition(info);
  // The root's centre lies at Golly's (0, 1).
  const reach = Math.max(-corner.x, corner.x + info.width, 1 - corner.y, corner.y - 1 + info.height);
  let rootLevel = leafLevel + 1;
  while (2 ** (rootLevel - 1) < reach) rootLevel++;
  const left = corner.x + 2 ** (rootLevel - 1);
  const top = corner.y - 1 + 2 ** (rootLevel - 1);
  const rows = Array.from({ length: rootLevel + 1 }, (): NodeRow => ({ y: 0, nodes: new Map() }));
  const numbers = new Map<string, number>();

  function partsAt(level: number, x: number, y: number): number[] {
    const row = rows[level];
    if (row.y !== y) flush(level);
    row.y = y;
    const parts = row.nodes.get(x) ?? new Array(level === 3 && hasBitmaps ? 8 : 4).fill(0);
    row.nodes.set(x, parts);
    return parts;
  }

  function flush(level: number): void {
    const { y, nodes } = rows[level];
    for (const [x, parts] of [...nodes].sort(([a], [b]) => a - b)) {
      const number = numberOf(parts.length === 8 ? formatBitmap(parts) : `${level} ${parts.join(' ')}`);
      if (level < rootLevel) partsAt(level + 1, Math.floor(x / 2), Math.floor(y / 2))[quadrant(x, y)] = number;
    }
    nodes.clear();
  }

  function numberOf(line: string): number {
    const known = numbers.get(line);
    if (known) return known;
    if (numbers.size === MAX_MACROCELL_NODES) {
      throw new LifeError('too-large', 'This is too varied for a macrocell file. Save it as RLE.');
    }
    emit(`${line}\n`);
    return numbers.set(line, numbers.size + 1).size;
  }

  return {
    header: formatHeader(info),
    run(runX, runY, length, state): void {
      const y = top + runY;
      for (let x = left + runX, end = x + length; x < end; ) {
        const parts = partsAt(leafLevel, Math.floor(x / leafSide), Math.floor(y / leafSide));
        const count = hasBitmaps ? Math.min(end - x, 8 - (x % 8)) : 1;
        if (hasBitmaps) parts[y % 8] |= ((1 << count) - 1) << (x % 8);
        else parts[quadrant(x, y)] = state;
        x += count;
      }
    },
    end(): void {
      for (let level = leafLevel; level <= rootLevel; level++) flush(level);
    },
  };
}

function quadrant(x: number, y: number): number {
  return (y % 2) * 2 + (x % 2);
}

function formatBitmap(rows: number[]): string {
  const symbols: string[] = [];
  for (const row of rows.slice(0, rows.findLastIndex(Boolean) + 1)) {
    for (let bits = row; bits !== 0; bits >>= 1) symbols.push(bits & 1 ? '*' : '.');
    symbols.push('$');
  }
  return symbols.join('');
}

function formatHeader(info: PatternInfo): string {
  const generation = info.generation ? `#G ${info.generation}\n` : '';
  return `[M2] (Bitglider)\n#R ${formatRule(info.rule, info.surface)}\n${generation}${formatCredits(info)}`;
}
