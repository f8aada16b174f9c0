import { LifeError } from '../../life/error.ts';
import type { PatternInfo } from '../../life/pattern.ts';
import { quote } from '../quote.ts';
import { encodeMacrocell } from './macrocell.ts';
import type { PatternWriter } from './pattern-writer.ts';
import { encodePlaintext } from './plaintext.ts';
import { encodeRle } from './rle.ts';

export type { PatternWriter };
export type FileFormat = 'rle' | 'cells' | 'macrocell';

const ENCODERS = { rle: encodeRle, cells: encodePlaintext, macrocell: encodeMacrocell };

export function createWriter(format: FileFormat, info: PatternInfo): PatternWriter {
  if (!Object.hasOwn(ENCODERS, format)) {
    throw new LifeError('bad-argument', `${quote(String(format))} is not a format. Expected rle, cells or macrocell.`);
  }
  const pieces: string[] = [];
  const encoder = ENCODERS[format](info, (text) => pieces.push(text));
  pieces.push(encoder.header);
  return {
    add(band): string {
      band.forEachRun((x, y, length, state) => {
        if (state >= info.rule.states) {
          throw new LifeError('bad-argument', `The rule ${info.rule.name} has no state ${state}.`);
        }
        encoder.run(x, y, length, state);
      });
      return pieces.splice(0).join('');
    },
    finish(): string {
      encoder.end();
      return pieces.splice(0).join('');
    },
  };
}
