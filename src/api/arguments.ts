import { quote } from '../formats/quote.ts';
import { LifeError } from '../life/error.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { FARTHEST } from '../life/reach.ts';
import type { Rect } from '../life/rect.ts';

export function badArgument(name: string, expected: string, value: unknown): LifeError {
  return new LifeError('bad-argument', `${name} must be ${expected}, not ${shown(value)}.`);
}

/** Not every object can be made into text, and the attempt could run its code. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return Object(value) === value
    ? Array.isArray(value)
      ? 'an array'
      : `${typeof value === 'object' ? 'an' : 'a'} ${typeof value}`
    : String(value);
}

export function wholeNumber(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  throw badArgument(name, `a whole number ${range}`, value);
}

export function coordinate(name: string, value: unknown): number {
  return wholeNumber(name, value, -FARTHEST, FARTHEST);
}

export function rectangle(rect: Rect): Rect {
  return {
    x: coordinate('x', rect?.x),
    y: coordinate('y', rect.y),
    width: wholeNumber('width', rect.width, 0),
    height: wholeNumber('height', rect.height, 0),
  };
}

export function oneOf<Choice extends string>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw badArgument(name, `one of ${choices.join(', ')}`, value);
  return choice;
}

export function progressOptions(options: ProgressOptions | undefined): ProgressOptions {
  const { signal, onProgress } = options ?? {};
  if (signal != null && !(signal instanceof AbortSignal)) throw badArgument('signal', 'an AbortSignal', signal);
  if (onProgress != null && typeof onProgress !== 'function') throw badArgument('onProgress', 'a function', onProgress);
  return { signal, onProgress };
}
