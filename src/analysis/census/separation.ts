import { range } from '../../life/range.ts';
import type { Law } from './law.ts';
import { cellsAfter, type Orbit } from './orbit.ts';
import { type CellList, forEachCell } from './shape.ts';

/** A cell that is not dead, in one phase. Cells that belong together lead to the same one. */
interface Member {
  readonly state: number;
  leader?: Member;
}

/** The cells around a place that is dead in the next phase, in reading order. */
interface Vacancy {
  readonly around: readonly (Member | undefined)[];
  readonly generation: number;
}

/** More than the side of any shape that is tried. */
const ROW = 2 ** 20;

/**
 * Splits cells that repeat into the objects that would repeat without one another, as the four blinkers of a traffic
 * light do. It gives the cells of each in the first phase, which is at some generation.
 */
export function separate(law: Law, orbit: Orbit, generation: number): CellList[] {
  const period = orbit.phases.length;
  const cells = range(0, period + 1).map((phase) => cellsAfter(orbit, phase));
  const members = cells.map((list) => {
    const byPlace = new Map<number, Member>();
    forEachCell(list, (x, y, state) => byPlace.set(y * ROW + x, { state }));
    return byPlace;
  });
  const first = [...members[0].values()];
  [...members[period].values()].forEach((member, index) => {
    join(member, first[index]);
  });

  const vacancies: Vacancy[] = [];
  for (let phase = 0; phase < period; phase++) {
    const [now, next] = members.slice(phase);
    const places = new Set([...now.keys()].flatMap((at) => law.neighbours.map(([dx, dy]) => at + dy * ROW + dx)));
    for (const at of places) {
      const around = new Array<Member | undefined>(9).fill(undefined);
      for (const [dx, dy] of law.neighbours) around[4 + dy * 3 + dx] = now.get(at + dy * ROW + dx);
      // A cell belongs with those that it touches, and with those that bring it to life.
      const centre = next.get(at) ?? now.get(at);
      if (!centre) vacancies.push({ around, generation: generation + phase });
      else for (const member of around) if (member) join(member, centre);
    }
  }
  joinSupporters(law, vacancies);

  const objects = new Map<Member, CellList>();
  first.forEach((member, index) => {
    const list = objects.get(leaderOf(member)) ?? [];
    objects.set(leaderOf(member), list);
    list.push(...cells[0].slice(index * 3, index * 3 + 3));
  });
  return [...objects.values()];
}

/** A part that would give birth by itself needs a neighbour to prevent it. Where there is a choice, it is put off. */
function joinSupporters(law: Law, all: Vacancy[]): void {
  const partsAt = ({ around }: Vacancy): Member[] => [
    ...new Set(around.flatMap((cell) => (cell ? leaderOf(cell) : []))),
  ];
  const givesBirth = ({ around, generation }: Vacancy, part: Member): boolean => {
    const alone = Uint8Array.from(around, (cell) => (cell && leaderOf(cell) === part ? cell.state : 0));
    return law.next(alone, 4, 3, generation) !== 0;
  };
  for (let vacancies = all; ; ) {
    vacancies = vacancies.filter((vacancy) => partsAt(vacancy).length > 1);
    const needs = vacancies.flatMap((vacancy) => {
      const parts = partsAt(vacancy);
      const needy = parts.find((part) => givesBirth(vacancy, part));
      return needy ? [[needy, ...parts.filter((part) => part !== needy)]] : [];
    });
    if (needs.length === 0) return;
    const forced = needs.filter((parts) => parts.length === 2);
    for (const [needy, supporter] of forced.length > 0 ? forced : [needs[0]]) join(needy, supporter);
  }
}

function leaderOf(member: Member): Member {
  let at = member;
  while (at.leader) {
    at.leader = at.leader.leader ?? at.leader;
    at = at.leader;
  }
  return at;
}

function join(a: Member, b: Member): void {
  const [first, second] = [leaderOf(a), leaderOf(b)];
  if (first !== second) first.leader = second;
}
