import { effect } from '@preact/signals';
import { Simulation } from '../../run/run.ts';
import { Autosave, listSaves, readSave, type Summary } from '../../storage/autosave.ts';
import type { Kept } from '../../storage/stored-values.ts';
import { attempt, dismiss, messageOf, notify } from '../notices.ts';
import type { Session } from '../session.ts';
import { describeSurface } from '../words.ts';
import { viewStateOf } from './view-state.ts';
import { showKept } from './reopen.ts';

const HALTED_DELAY_MS = 300;
const RUNNING_DELAY_MS = 3000;
/** The offer must not hang over a demo for good. The studio's menu has it too. */
const OFFER_MS = 15_000;

/** By the opening of the run that each keeps. */
const saves = new WeakMap<object, Autosave>();

export function restoreSave(session: Session, summary: Summary): Promise<boolean> {
  return attempt('Restoring your work', async (options) => {
    const { run, look } = await readSave(summary.id);
    showKept(session, await Simulation.resume(session.board.device, session.budget, run, options), look);
    saves.set(session.opening, new Autosave(summary));
    session.own();
    session.halt();
  });
}

/** Keeps each of the user's own runs in the browser's store, and offers the latest one from before. */
export async function startAutosaving(session: Session): Promise<void> {
  /** What is yet to be written. It is noted at once, since the field may be replaced before the delay is over. */
  const unsaved = new Map<Autosave, { kept: Kept; title: string }>();
  let timer: number | undefined;
  let writing: Promise<unknown> = Promise.resolve();
  let failed = false;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const [save, { kept, title }] of unsaved) {
      writing = writing
        .then(() => save.save(kept, title))
        .then(
          () => (failed = false),
          (error) => {
            if (!failed)
              notify({ kind: 'error', text: `Autosave failed, so save your work as a file. ${causeOf(error)}` });
            failed = true;
          },
        );
    }
    unsaved.clear();
  }

  let noted: { state?: string; opening?: object } = {};
  function note(): void {
    const { simulation, opening } = session;
    const { journal, moment, world } = simulation;
    const state = [moment.applied, moment.generation, world.field.revision, journal.live, session.theme.peek()].join();
    if (!session.owned.peek() || (state === noted.state && opening === noted.opening)) return;
    noted = { state, opening };
    const save = saves.get(opening) ?? new Autosave();
    saves.set(opening, save);
    const title = world.credits?.name ?? `${world.rule.name.slice(0, 24)}, ${describeSurface(world.surface)}`;
    unsaved.set(save, { kept: { run: journal.runAt(moment), look: viewStateOf(session) }, title });
    timer ??= window.setTimeout(flush, session.running.peek() ? RUNNING_DELAY_MS : HALTED_DELAY_MS);
  }

  session.board.addEventListener('frame', note);
  effect(() => {
    if (session.owned.value && !session.running.value) session.board.redraw();
  });
  const leave = (): void => {
    note();
    flush();
  };
  document.addEventListener('visibilitychange', leave);
  session.board.device.addEventListener('lost', leave);

  // A blocked store is reported when there is something to save.
  const [latest] = await listSaves().catch(() => []);
  if (!latest || session.owned.peek()) return;
  const action = { label: 'Restore', run: () => restoreSave(session, latest) };
  const offer = notify({ kind: 'info', text: `Your last work is kept: ${latest.title.slice(0, 60)}.`, action });
  setTimeout(() => dismiss(offer), OFFER_MS);
}

function causeOf(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  return isFull ? "The browser's store is full." : `The browser's store is blocked: ${messageOf(error)}`;
}
