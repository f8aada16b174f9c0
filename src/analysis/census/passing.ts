import type { Fates } from './fates.ts';
import { cellsAfter, leadsTo, moves, type Orbit } from './orbit.ts';
import { boxOf, type CellList, forEachCell, moved } from './shape.ts';

const MOST_CELLS = 150;
const MOST_ISLANDS = 10;
/** The two sides must leave each other alone for this long. */
const GENERATIONS = 16;

/**
 * Splits a group that does not repeat only because a ship in it is brushing past the rest. It gives the ship and the
 * rest, or nothing.
 */
export function splitOffShip(fates: Fates, cells: CellList): CellList[] | undefined {
  const islands = cells.length <= MOST_CELLS * 3 ? islandsOf(cells) : [];
  if (islands.length > MOST_ISLANDS) return undefined;
  const orbitOf = (part: CellList): Orbit | undefined => fates.of(part, boxOf(part)).orbit;
  // A ship with its sparks is up to three islands.
  for (let chosen = 1; chosen < 2 ** islands.length - 1; chosen++) {
    const [ship, rest] = [1, 0].map((side) => islands.filter((_, index) => ((chosen >> index) & 1) === side));
    const flight = ship.length <= 3 && orbitOf(ship.flat());
    const other = flight && moves(flight) && orbitOf(rest.flat());
    if (!other) continue;
    const parts = [ship.flat(), rest.flat()];
    const after = (generations: number): CellList =>
      [flight, other].flatMap((orbit, index) => moved(cellsAfter(orbit, generations), boxOf(parts[index])));
    let done = 0;
    while (done < GENERATIONS && leadsTo(fates.law, after(done), after(done + 1), (fates.setup.generation % 2) + done))
      done++;
    if (done === GENERATIONS) return parts;
  }
  return undefined;
}

/** The parts whose cells touch. */
function islandsOf(cells: CellList): CellList[] {
  let islands: CellList[] = [];
  forEachCell(cells, (x, y, state) => {
    const touches = (island: CellList): boolean =>
      island.some((each, at) => at % 3 === 0 && Math.abs(each - x) <= 1 && Math.abs(island[at + 1] - y) <= 1);
    islands = [...islands.filter((island) => !touches(island)), [...islands.filter(touches).flat(), x, y, state]];
  });
  return islands;
}
