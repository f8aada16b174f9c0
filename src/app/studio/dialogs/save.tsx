import type { VNode } from 'preact';
import type { Session } from '../../session.ts';
import { exportAnimation, exportField, exportView, saveFile } from '../transfer.ts';
import type { DialogProps } from './form.tsx';

const CHOICES: [name: string, about: string, save: (session: Session) => unknown][] = [
  ['RLE', 'The usual pattern file, which every Life program reads.', (session) => saveFile(session, 'rle')],
  ['Plaintext', 'A picture in dots and Os, for small patterns.', (session) => saveFile(session, 'cells')],
  ['Macrocell', 'Golly’s format for large, regular patterns.', (session) => saveFile(session, 'macrocell')],
  ['PNG of the view', 'What you see now.', exportView],
  ['PNG of the field', 'Every cell, a pixel each.', exportField],
  ['Animated GIF', 'An oscillator or a spaceship loops seamlessly.', exportAnimation],
];

export function SaveDialog({ studio, close }: DialogProps): VNode {
  return (
    <div class="choices">
      {CHOICES.map(([name, about, save]) => (
        <button
          type="button"
          key={name}
          onClick={() => {
            close();
            save(studio.session);
          }}
        >
          {name} <span class="aside">{about}</span>
        </button>
      ))}
    </div>
  );
}
