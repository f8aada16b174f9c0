import type { CellReader } from '../../engine/engine.ts';
import { LIFE } from '../../formats/rules/rule-string.ts';
import type { Species } from '../../life/census.ts';
import { type ProgressOptions, stageOf } from '../../life/progress.ts';
import type { Rect } from '../../life/rect.ts';
import { apgcodeOf } from './apgcode.ts';
import { type Ash, inSlices, type Leftover, sift } from './ash.ts';
import { foldOf } from './fold.ts';
import { lawOf } from './law.ts';
import { NAMES } from './names.ts';
import { orbitOf } from './orbit.ts';
import { separate } from './separation.ts';
import { type CellList, type Shape, shapeOf } from './shape.ts';

const MOST_PLACES = 100;
/** Leftover cells that are nearer than this are one place to look at. */
const APART = 32;
const LIFE_LAW = /* @__PURE__ */ lawOf(LIFE);

type Identity = Pick<Species, 'code' | 'name'>;

/** The objects in a field, commonest first, and then the cells that are in none. */
export async function takeCensus(reader: CellReader, options: ProgressOptions): Promise<Species[]> {
  const ash = await sift(reader, stageOf(options, 0, 0.9));
  const fold = foldOf(ash.setup.surface);
  const placed = (x: number, y: number, { width, height }: Rect): Rect => ({ x, y, ...fold(x, y), width, height });
  const found = new Map<string, Species & { count: number; cells: number; places: Rect[] }>();
  const identities = new Map<string, Identity>();

  function* tally(): Generator<number> {
    let done = 0;
    for (const [orbit, corners] of ash.groups) {
      for (const cells of separate(ash.law, orbit, ash.setup.generation % 2)) {
        const shape = shapeOf(cells);
        const key = `${shape.width} ${shape.states}`;
        const identity = identities.get(key) ?? identify(ash, shape, orbit.phases.length);
        identities.set(key, identity);
        const species = found.get(identity.code) ?? {
          ...identity,
          count: 0,
          cells: 0,
          specimen: specimenOf(shape),
          places: [],
        };
        found.set(identity.code, species);
        species.count += corners.length / 2;
        species.cells += (corners.length / 2) * (cells.length / 3);
        for (let at = 0; at < corners.length && species.places.length < MOST_PLACES; at += 2) {
          species.places.push(placed(corners[at] + shape.x, corners[at + 1] + shape.y, shape));
        }
      }
      yield ++done / ash.groups.size;
    }
  }
  await inSlices(tally(), stageOf(options, 0.9, 1));

  const rest = (code: string, name: string, { count, cells }: Leftover): Species[] => {
    const places = placesAmong(cells).map((place) => placed(place.x, place.y, place));
    return count > 0 ? [{ code, name, count, cells: count, specimen: [], places }] : [];
  };
  return [
    ...[...found.values()].sort((a, b) => b.count - a.count || (a.code < b.code ? -1 : 1)),
    ...rest('edge', 'cells held by an edge', ash.heldByEdges),
    ...rest('unsettled', 'unsettled cells', ash.unsettled),
  ];
}

/** Under another rule, an object has its name only if it does just the same in Life. */
function identify({ law, setup }: Ash, shape: Shape, longestPeriod: number): Identity {
  const parity = setup.generation % 2;
  const orbit = orbitOf(law, shape, parity, longestPeriod, Infinity);
  const code = apgcodeOf(law, orbit, parity);
  const name = NAMES[code];
  const isAsInLife = (): boolean =>
    JSON.stringify(orbitOf(LIFE_LAW, shape, parity, longestPeriod, Infinity)) === JSON.stringify(orbit);
  return name && isAsInLife() ? { code, name } : { code };
}

function specimenOf({ width, states }: Shape): Species['specimen'] {
  return [...states.keys()].filter((at) => states[at]).map((at) => [at % width, Math.floor(at / width)]);
}

function placesAmong(cells: CellList): Rect[] {
  const places: Rect[] = [];
  for (let at = 0; at < cells.length && places.length < MOST_PLACES; at += 3) {
    const [x, y] = [cells[at], cells[at + 1]];
    const isNew = places.every((place) => Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) > APART);
    if (isNew) places.push({ x, y, width: 1, height: 1 });
  }
  return places;
}
