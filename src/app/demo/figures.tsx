import type { VNode } from 'preact';
import type { Session } from '../session.ts';
import { roughly, whole } from '../words.ts';

function effortOf(session: Session): { cells: number; updates: string } {
  const { cells = 0, isSkipping = false } = session.work.value?.run.effort ?? {};
  // Once parts of the field sleep, the figure is no longer the GPU's raw speed.
  return { cells, updates: isSkipping ? 'effective cell updates' : 'cell updates' };
}

export function Rate({ session }: { session: Session }): VNode {
  const { cells, updates } = effortOf(session);
  const rate = session.rate.value;
  return (
    <p class="speedometer">
      Generation {whole(session.generation.value)}
      {rate > 0 && ` · ${roughly(rate)} a second · ${roughly(rate * cells)} ${updates} a second`}
    </p>
  );
}

/** The cell updates since the scene began, to be read across a room. */
export function Counter({ session }: { session: Session }): VNode {
  const { cells, updates } = effortOf(session);
  const rate = session.rate.value;
  return (
    <p class="counter">
      <b>{whole((session.generation.value - session.first.value) * cells)}</b>
      {updates}
      {rate > 0 && ` · ${roughly(rate * cells)} a second`}
    </p>
  );
}
