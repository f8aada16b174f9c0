import { frameField } from '../board/framing.ts';
import { prefersStillness } from '../board/stillness.ts';
import { openingOf } from '../engine/change.ts';
import { runOf } from '../engine/saved-run.ts';
import { LifeError } from '../life/error.ts';
import type { Pattern } from '../life/pattern.ts';
import { type ProgressOptions, stageOf } from '../life/progress.ts';
import { translate } from '../life/rect.ts';
import { messageOf, notify } from './notices.ts';
import type { Session } from './session.ts';

/** Reads a file or pasted text, and says which of them a refusal is about. */
export async function readPattern(source: File | string, options: ProgressOptions): Promise<Pattern> {
  const { loadPattern } = await import('../formats/read/load.ts');
  const name = typeof source === 'string' ? 'The pasted text' : source.name;
  const pattern = await loadPattern(source, options).catch((error) => {
    throw error instanceof LifeError ? new LifeError(error.code, `${name} was not opened. ${messageOf(error)}`) : error;
  });
  return typeof source === 'string' || pattern.name ? pattern : { ...pattern, name: name.replace(/(\.\w{1,5})+$/, '') };
}

export function warnAbout({ warnings }: Pattern): void {
  for (const text of warnings) notify({ kind: 'warning', text });
}

/** Replaces the field, in a way that can be undone. If anything goes wrong the field stays as it is. */
export function openPattern(
  session: Session,
  source: File | string | Pattern,
  { run = false, own = true } = {},
): Promise<boolean> {
  return session.replaceField('Opening', async (options) => {
    const isRead = typeof source !== 'string' && 'cells' in source;
    const pattern = isRead ? source : await readPattern(source, stageOf(options, 0, 0.9));
    const loading = { ...options, onProgress: (done: number) => options.onProgress(0.9 + done / 10) };
    await session.open(runOf(openingOf(pattern)), loading, { prepare: (work) => (work.isOwn = own) });
    warnAbout(pattern);
    const bounds = pattern.cells.bounds();
    session.frame(frameField(bounds && translate(bounds, pattern.position), pattern.surface), { glide: false });
    if (session.face.peek() === 'demo' || (run && !prefersStillness())) session.start();
    else session.halt();
  });
}

/** A dropped file opens and runs. So does one pasted into the demo; the studio pastes into the field instead. */
export function acceptFiles(session: Session): void {
  const open = (data: DataTransfer | null): void => {
    const source = data?.files[0] ?? data?.getData('text/plain');
    if (source) openPattern(session, source, { run: true });
  };
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer);
  });
  window.addEventListener('paste', (event) => session.face.peek() === 'demo' && open(event.clipboardData));
}
