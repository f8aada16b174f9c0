import { greatestCommonDivisor } from '../life/multiples.ts';
import type { Cycle, Growth } from '../life/period.ts';
import type { Behaviour } from './library.ts';

const DIRECTIONS = [
  ['up and left', 'up', 'up and right'],
  ['left', '', 'right'],
  ['down and left', 'down', 'down and right'],
];

/** In Life's usual notation, where c is a cell a generation. */
function speedOf(cells: number, period: number): string {
  const divisor = greatestCommonDivisor(cells, period);
  return `${cells === divisor ? '' : cells / divisor}c${period === divisor ? '' : `/${period / divisor}`}`;
}

export function describeBehaviour(behaviour: Behaviour): string {
  switch (behaviour.kind) {
    case 'still life':
      return 'Still life';
    case 'oscillator':
      return `Oscillator, period ${behaviour.period}`;
    case 'gun':
      return `Gun, period ${behaviour.period}`;
    case 'spaceship':
      return `Spaceship, ${speedOf(behaviour.cells, behaviour.period)}${behaviour.diagonal ? ' diagonal' : ''}`;
    case 'methuselah':
      return `Methuselah, ${behaviour.lifespan} generations`;
  }
}

/** What was found of a pattern, on its field and, if it flies, without that field's edges. */
export interface Identity {
  readonly cycle?: Cycle;
  readonly ship?: Cycle;
  /** How it grows on the unbounded plane, whether or not its field `hasEdges`. */
  readonly growth?: Growth;
  readonly hasEdges?: boolean;
  readonly searched: number;
}

/** It says first what the pattern is at the present generation, and then what becomes of it. */
export function describeIdentity({ cycle, ship, growth, hasEdges, searched }: Identity, present: number): string {
  const isRepeating = cycle && cycle.since <= present;
  const edges = hasEdges ? ', away from the edges' : '';
  const flying =
    (growth && `${describeGrowth(growth)}${edges}, as seen ${searched.toLocaleString('en')} generations ahead.`) ||
    (ship && !(isRepeating && cycle.since > ship.since) && `${capitalised(kindOf(ship))}, away from the edges.`);
  if (growth && !cycle) return flying as string;
  if (!cycle)
    return `${flying ? `${flying} ` : ''}As a whole it did not repeat within ${searched.toLocaleString('en')} generations.`;
  const from = `generation ${cycle.since.toLocaleString('en')}`;
  if (isRepeating && !flying)
    return cycle.diedOut ? `Died out at ${from}.` : `${capitalised(kindOf(cycle))}, from ${from} on.`;
  const fate = cycle.diedOut
    ? `It dies out at ${from}.`
    : `From ${from} on it is ${kindOf(cycle)}${flying ? ' on this field' : ''}.`;
  return `${flying || 'It is still changing.'} ${fate}`;
}

function kindOf({ period, dx, dy }: Cycle): string {
  if (dx === 0 && dy === 0) return period === 1 ? 'a still life' : `an oscillator of period ${period}`;
  return `a spaceship ${flightOf(period, dx, dy)}: it moves (${dx}, ${dy}) every ${period} generations`;
}

function describeGrowth({ period, dx, dy, sendsShips }: Growth): string {
  if (dx === 0 && dy === 0) return `A gun of period ${period}`;
  return `A puffer of period ${period}, ${flightOf(period, dx, dy)}${sendsShips ? ' and sending out ships' : ''}`;
}

function flightOf(period: number, dx: number, dy: number): string {
  const speed = speedOf(Math.max(Math.abs(dx), Math.abs(dy)), period);
  return `flying ${DIRECTIONS[Math.sign(dy) + 1][Math.sign(dx) + 1]} at ${speed}`;
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
