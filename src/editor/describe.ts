import { greatestCommonDivisor } from '../life/multiples.ts';
import type { Cycle } from '../life/period.ts';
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
  readonly searched: number;
}

/** It says first what the pattern is at the present generation, and then what becomes of it. */
export function describeIdentity({ cycle, ship, searched }: Identity, present: number): string {
  const isRepeating = cycle && cycle.since <= present;
  const flying =
    ship && !(isRepeating && cycle.since > ship.since) && `${capitalised(kindOf(ship))}, away from the edges.`;
  if (!cycle)
    return `${flying ? `${flying} ` : ''}It did not repeat within ${searched.toLocaleString('en')} generations.`;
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
  const speed = speedOf(Math.max(Math.abs(dx), Math.abs(dy)), period);
  const direction = DIRECTIONS[Math.sign(dy) + 1][Math.sign(dx) + 1];
  return `a spaceship flying ${direction} at ${speed}: it moves (${dx}, ${dy}) every ${period} generations`;
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
