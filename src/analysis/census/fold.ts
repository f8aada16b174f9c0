import { cellBeyond } from '../../life/beyond.ts';
import type { Point } from '../../life/rect.ts';
import type { Surface } from '../../life/surface.ts';
import type { Law } from './law.ts';
import { type CellList, forEachCell } from './shape.ts';

/** The cell that stands at a place, which may lie beyond an edge. There is none where that edge is dead. */
export type Fold = (x: number, y: number) => Point | undefined;

export function foldOf(surface: Surface): Fold {
  if (surface.edges !== 'sphere') return (x, y) => cellBeyond(surface, { x, y });
  // Crossing an edge of a sphere is a quarter turn about the corner where it meets its partner.
  const side = surface.width;
  return function fold(x, y): Point | undefined {
    const [isBeyondX, isBeyondY] = [x, y].map((at) => at < 0 || at >= side);
    const back = (at: number): number => (at < 0 ? -1 - at : 2 * side - 1 - at);
    const place = isBeyondX ? { x: y, y: back(x) } : isBeyondY ? { x: back(y), y: x } : { x, y };
    return Math.min(place.x, place.y) >= 0 && Math.max(place.x, place.y) < side ? place : undefined;
  };
}

/** Some cells in their true places on a surface, where its edges act on them. It is slow, and meant for a few. */
export class InPlace {
  readonly #cells = new Map<string, readonly [Point, number]>();

  constructor(
    readonly surface: Surface,
    cells: CellList,
  ) {
    const fold = foldOf(surface);
    forEachCell(cells, (x, y, state) => {
      // One that has no place keeps its own, so that it matches no cell of the field.
      const place = fold(x, y) ?? { x, y };
      this.#cells.set(`${place.x} ${place.y}`, [place, state]);
    });
  }

  get cells(): CellList {
    return [...this.#cells.values()].flatMap(([{ x, y }, state]) => [x, y, state]);
  }

  next(law: Law, generation: number): InPlace {
    const around = ({ x, y }: Point): (Point | undefined)[] =>
      law.neighbours.map(([dx, dy]) => cellBeyond(this.surface, { x: x + dx, y: y + dy }));
    const places = [...this.#cells.values()].flatMap(([place]) => around(place)).filter((place) => place !== undefined);
    const cells: CellList = [];
    for (const place of new Map(places.map((each) => [`${each.x} ${each.y}`, each])).values()) {
      const grid = new Uint8Array(9);
      around(place).forEach((cell, index) => {
        const [dx, dy] = law.neighbours[index];
        grid[4 + dy * 3 + dx] = (cell && this.#cells.get(`${cell.x} ${cell.y}`)?.[1]) ?? 0;
      });
      const state = law.next(grid, 4, 3, generation);
      if (state) cells.push(place.x, place.y, state);
    }
    return new InPlace(this.surface, cells);
  }

  equals(other: InPlace): boolean {
    const [mine, theirs] = [this.#cells, other.#cells];
    return mine.size === theirs.size && [...mine].every(([name, [, state]]) => theirs.get(name)?.[1] === state);
  }
}
