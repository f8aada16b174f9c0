import { leastCommonMultiple } from '../life/multiples.ts';
import { type Point, type Rect, translate, union } from '../life/rect.ts';
import type { Surface } from '../life/surface.ts';
import type { Ash } from './census/ash.ts';
import { cellsAfter, leadsTo, moves, type Orbit } from './census/orbit.ts';
import { type CellList, moved } from './census/shape.ts';

/** A rectangle that holds some cells at all times, and that moves evenly by (dx, dy) in each period. */
interface Course extends Rect {
  readonly dx: number;
  readonly dy: number;
  readonly period: number;
  /** What those cells are. */
  readonly orbit: Orbit;
  readonly corner: Point;
}

/** Rectangles with a gap this wide between them are out of each other's reach, with room for rounding. */
const CLEAR = 1.5;
/** On a torus, two courses that have crossed more often than this without a verdict are not trusted. */
const MOST_CROSSINGS = 2 ** 16;

/** Whether no ship of some ash will ever touch an object, or come near another ship. It is for the plane and for a plain torus. */
export function shipsStayClear(ash: Ash): boolean {
  const { groups } = ash;
  const { surface } = ash.setup;
  const coursesOf = (isShip: boolean): Course[] =>
    [...groups].flatMap(([orbit, corners]) => (moves(orbit) === isShip ? coursesAt(corners, orbit) : []));
  const ships = coursesOf(true);
  if (ships.length === 0) return true;
  const fixed = coursesOf(false);
  const core = fixed.length > 0 && { ...fixed[0], ...fixed.reduce<Rect>(union, fixed[0]) };
  const meetsFixed = (ship: Course): boolean =>
    core &&
    mayMeet(ship, core, surface) &&
    fixed.some((other) => mayMeet(ship, other, surface, (time) => interfere(ash, ship, other, time)));
  if (ships.some(meetsFixed)) return false;

  // Ships that fly alike keep the distance that the census found between them.
  const fleets = new Map<string, Course[]>();
  for (const ship of ships) {
    const flight = [ship.dx, ship.dy, ship.period].join();
    if (!fleets.get(flight)?.push(ship)) fleets.set(flight, [ship]);
  }
  return [...fleets.values()].every((fleet, index, all) =>
    all
      .slice(0, index)
      .every((others) => fleet.every((ship) => !others.some((other) => mayMeet(ship, other, surface)))),
  );
}

function coursesAt(corners: readonly number[], orbit: Orbit): Course[] {
  const { phases, shift: { x: dx, y: dy } = { x: 0, y: 0 } } = orbit;
  const period = phases.length;
  const drawnBack = phases.map(({ x, y, width, height }, phase) =>
    translate({ x, y, width, height }, { x: (-dx * phase) / period, y: (-dy * phase) / period }),
  );
  const { x, y, width, height } = drawnBack.reduce(union);
  const courses: Course[] = [];
  for (let at = 0; at < corners.length; at += 2) {
    const corner = { x: corners[at], y: corners[at + 1] };
    courses.push({ x: x + corner.x, y: y + corner.y, width, height, dx, dy, period, orbit, corner });
  }
  return courses;
}

/** Whether a ship that is near an object at some time affects it, or is affected. */
function interfere({ law, setup }: Ash, ship: Course, other: Course, time: number): boolean {
  const { width, height } = setup.surface;
  // On a torus it could be near to both sides at once.
  if (2 * (ship.width + other.width + 4) > width || 2 * (ship.height + other.height + 4) > height) return true;
  const laps = (apart: number, length: number): number =>
    length === Infinity ? 0 : Math.round(apart / length) * length;
  const x = ship.corner.x - other.corner.x - laps(ship.x + (ship.dx * time) / ship.period - other.x, width);
  const y = ship.corner.y - other.corner.y - laps(ship.y + (ship.dy * time) / ship.period - other.y, height);
  const both = (when: number): CellList => [
    ...moved(cellsAfter(ship.orbit, when), { x, y }),
    ...cellsAfter(other.orbit, when),
  ];
  return !leadsTo(law, both(time), both(time + 1), (setup.generation % 2) + (time % 2));
}

/** They meet when they are near along both axes at once, unless a closer look at that generation says otherwise. */
function mayMeet(a: Course, b: Course, { width, height }: Surface, meetAt = (_time: number): boolean => true): boolean {
  const [vx, vy] = [a.dx / a.period - b.dx / b.period, a.dy / a.period - b.dy / b.period];
  const lap = (length: number): number => (length === Infinity ? 1 : length);
  // By then the two are as they were, unless they part along an endless axis.
  const isClosed = (width < Infinity || vx === 0) && (height < Infinity || vy === 0);
  const horizon = isClosed ? [lap(width), lap(height)].reduce(leastCommonMultiple) * a.period * b.period : Infinity;
  for (let time = 0, crossings = 0; crossings < MOST_CROSSINGS; crossings++) {
    const across = nextNear(time, a.x + a.width + CLEAR - b.x, a.width + b.width + 2 * CLEAR, vx, width);
    time = nextNear(across, a.y + a.height + CLEAR - b.y, a.height + b.height + 2 * CLEAR, vy, height);
    if (time >= horizon) return false;
    if (time !== across) continue;
    if (meetAt(Math.floor(time))) return true;
    time = Math.floor(time) + 1;
  }
  return true;
}

/** The first time, from one on, at which a point that sets out from `start` lies between 0 and `span` on an axis. */
function nextNear(from: number, start: number, span: number, speed: number, length: number): number {
  if (from === Infinity) return from;
  const far = start + speed * from;
  const at = length === Infinity ? far : far - Math.floor(far / length) * length;
  if (at >= 0 && at <= span) return from;
  // It is taken a little way in, so that rounding cannot leave it outside.
  const way = (speed > 0 ? (at < 0 ? -at : length - at) : at > span ? at - span : Infinity) + 0.01;
  return from + way / Math.abs(speed);
}
