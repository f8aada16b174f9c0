import { effect, untracked } from '@preact/signals';
import { Autosave } from '../../storage/autosave.ts';
import { listSaves, readSave, type Summary, VERSION } from '../../storage/saves.ts';
import { dismiss, notify } from '../notices.ts';
import type { Session } from '../session.ts';
import { showAsSeen } from './reopen.ts';
import { Saver } from './saver.ts';
import { TabMemory } from './tab-memory.ts';

/** The offer must not hang over a demo for good. The studio's menu has it too. */
const OFFER_MS = 15_000;

const tab = new TabMemory();
/** A save that this page has written to, which a second restoring of it must not share. */
const inUse = new Set<string>();

export function restoreSave(session: Session, summary: Summary): Promise<boolean> {
  return session.replaceField('Restoring your work', async (options) => {
    const { id } = summary;
    const { run, view } = await readSave(id);
    const mayResume = tab.isOwn(id) && !inUse.has(id) && summary.version === VERSION;
    const autosave = mayResume ? Autosave.resume(summary, run) : Autosave.begin(id);
    let saver: Saver | undefined;
    await session.open(run, options, {
      prepare(work): void {
        work.isOwn = true;
        work.saver = saver = new Saver(session, work, autosave, tab);
      },
    });
    inUse.add(autosave.id);
    tab.noteShown(id);
    showAsSeen(session, view);
    saver?.noteStored();
    session.halt();
  });
}

/** Keeps each of the user's own runs in the browser's store, and offers their work from before. */
export function startAutosaving(session: Session): void {
  effect(() => {
    const work = session.work.value;
    if (!work || work.saver) return;
    const autosave = Autosave.begin();
    inUse.add(autosave.id);
    work.saver = new Saver(session, work, autosave, tab);
    work.saver.flush();
  });
  const saveSoon = (): void => session.work.peek()?.saver?.saveSoon();
  const flush = (): void => session.work.peek()?.saver?.flush();
  session.theme.subscribe(saveSoon);
  effect(() => {
    // Halting may bring no new count, and the last one of a running field may have been passed over.
    const [count, isRunning] = [session.count.value, session.running.value];
    if (count && (isRunning || count.revision === session.run.revision))
      untracked(() => session.work.value?.saver?.savePreview(count));
  });
  session.board.on('view', saveSoon);
  session.board.gpu.on('lost', flush);
  document.addEventListener('visibilitychange', flush);
  offerEarlierWork(session);
}

async function offerEarlierWork(session: Session): Promise<void> {
  // A blocked store is reported when there is something to save.
  const saves = await listSaves().catch(() => []);
  const offered = saves.find(({ id }) => id === tab.latest) ?? saves[0];
  if (!offered || session.work.peek()?.isOwn) return;
  const action = { label: 'Restore', run: () => restoreSave(session, offered) };
  const text = `Your last work is kept: ${offered.title.slice(0, 60)}.`;
  const offer = notify({ kind: 'info', text, action, outlastsField: true });
  setTimeout(() => dismiss(offer), OFFER_MS);
}
