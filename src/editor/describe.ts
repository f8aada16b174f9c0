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

export function describePeriod({ period, dx, dy, since, diedOut }: Cycle): string {
  const from = `generation ${since.toLocaleString('en')}`;
  if (diedOut) return `Died out at ${from}.`;
  if (dx === 0 && dy === 0)
    return `${period === 1 ? 'A still life' : `An oscillator of period ${period}`}, from ${from} on.`;
  const speed = speedOf(Math.max(Math.abs(dx), Math.abs(dy)), period);
  const direction = DIRECTIONS[Math.sign(dy) + 1][Math.sign(dx) + 1];
  return `A spaceship flying ${direction} at ${speed}: it moves (${dx}, ${dy}) every ${period} generations, from ${from} on.`;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
