import { leastCommonMultiple } from '../life/multiples.ts';
import { type Rect, translate, union } from '../life/rect.ts';
import type { Surface } from '../life/surface.ts';
import type { Ash } from './census/ash.ts';
import { moves, type Orbit } from './census/orbit.ts';

/** A rectangle that holds some cells at all times, and that moves evenly by (dx, dy) in each period. */
interface Course extends Rect {
  readonly dx: number;
  readonly dy: number;
  readonly period: number;
}

/** Rectangles with a gap this wide between them are out of each other's reach, with room for rounding. */
const CLEAR = 1.5;
/** On a torus, two courses that have crossed more often than this without a verdict are not trusted. */
const MOST_CROSSINGS = 2 ** 16;

/** Whether no ship of some ash will ever come near anything else. It is for the plane and for a plain torus. */
export function shipsStayClear({ groups, setup: { surface } }: Ash): boolean {
  const coursesOf = (isShip: boolean): Course[] =>
    [...groups].flatMap(([orbit, corners]) => (moves(orbit) === isShip ? place(courseOf(orbit), corners) : []));
  const ships = coursesOf(true);
  if (ships.length === 0) return true;
  const fixed = coursesOf(false);
  const core = fixed.length > 0 && { ...fixed[0], ...fixed.reduce<Rect>(union, fixed[0]) };
  const meetsFixed = (ship: Course): boolean =>
    core && mayMeet(ship, core, surface) && fixed.some((other) => mayMeet(ship, other, surface));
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

function courseOf({ phases, shift: { x: dx, y: dy } = { x: 0, y: 0 } }: Orbit): Course {
  const period = phases.length;
  const drawnBack = phases.map(({ x, y, width, height }, phase) =>
    translate({ x, y, width, height }, { x: (-dx * phase) / period, y: (-dy * phase) / period }),
  );
  return { ...drawnBack.reduce(union), dx, dy, period };
}

function place({ x, y, width, height, dx, dy, period }: Course, corners: readonly number[]): Course[] {
  const placed: Course[] = [];
  for (let at = 0; at < corners.length; at += 2) {
    placed.push({ x: x + corners[at], y: y + corners[at + 1], width, height, dx, dy, period });
  }
  return placed;
}

/** They meet when they are near along both axes at once. */
function mayMeet(a: Course, b: Course, { width, height }: Surface): boolean {
  const [vx, vy] = [a.dx / a.period - b.dx / b.period, a.dy / a.period - b.dy / b.period];
  const lap = (length: number): number => (length === Infinity ? 1 : length);
  // By then the two are as they were, unless they part along an endless axis.
  const isClosed = (width < Infinity || vx === 0) && (height < Infinity || vy === 0);
  const horizon = isClosed ? [lap(width), lap(height)].reduce(leastCommonMultiple) * a.period * b.period : Infinity;
  for (let time = 0, crossings = 0; crossings < MOST_CROSSINGS; crossings++) {
    const across = nextNear(time, a.x + a.width + CLEAR - b.x, a.width + b.width + 2 * CLEAR, vx, width);
    time = nextNear(across, a.y + a.height + CLEAR - b.y, a.height + b.height + 2 * CLEAR, vy, height);
    if (time >= horizon) return false;
    if (time === across) return true;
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
