import { frameField } from '../board/framing.ts';
import { prefersStillness } from '../board/stillness.ts';
import { openingOf } from '../engine/change.ts';
import { runOf } from '../engine/saved-run.ts';
import { LifeError } from '../life/error.ts';
import type { Pattern } from '../life/pattern.ts';
import { type ProgressOptions, stageOf } from '../life/progress.ts';
import { translate } from '../life/rect.ts';
import type { TourScene } from '../tour/scene.ts';
import { messageOf, notify } from './notices.ts';
import type { Session } from './session.ts';

interface OpenOptions {
  readonly run?: boolean;
  /** Whether it counts as the user's work even before they have changed it. */
  readonly own?: boolean;
}

/** Reads a file or pasted text, and says which of them a refusal is about. */
export async function readPattern(source: File | string, options: ProgressOptions): Promise<Pattern> {
  const { loadPattern } = await import('../formats/read/load.ts');
  const name = typeof source === 'string' ? 'The pasted text' : source.name;
  const pattern = await loadPattern(source, options).catch((error) => {
    throw notOpened(name, error);
  });
  return typeof source === 'string' || pattern.name ? pattern : { ...pattern, name: stemOf(source) };
}

function stemOf({ name }: File): string {
  return name.replace(/(\.\w{1,5}){1,3}$/, '');
}

/** If a file is an image of many colours, the studio asks how to make cells of it. False if it is anything else. */
export async function offerPhoto(session: Session, file: File, signal: AbortSignal): Promise<boolean> {
  const { photoIn } = await import('../formats/read/photo.ts');
  const image = await photoIn(file).catch((error) => {
    throw notOpened(file.name, error);
  });
  signal.throwIfAborted();
  if (!image) return false;
  session.halt();
  session.photo.value = { image, name: stemOf(file) };
  return true;
}

function notOpened(name: string, error: unknown): unknown {
  return error instanceof LifeError ? new LifeError(error.code, `${name} was not opened. ${messageOf(error)}`) : error;
}

export function warnAbout({ warnings }: Pattern): void {
  for (const text of warnings) notify({ kind: 'warning', text });
}

/** Opens a pattern or a tour. If anything goes wrong the field stays as it is. */
export async function openFile(session: Session, file: File, options?: OpenOptions): Promise<boolean> {
  let tour: TourScene[] | undefined;
  const isOpen = await session.replaceField('Opening', async (progress) => {
    tour = await tourIn(file);
    if (!tour && !(await offerPhoto(session, file, progress.signal)))
      await showPattern(session, file, progress, options);
    progress.signal.throwIfAborted();
  });
  const halted = prefersStillness();
  if (isOpen && tour) await (await import('./tour/tour.ts')).tourOf(session).start(tour, { halted });
  return isOpen;
}

async function tourIn(file: File): Promise<TourScene[] | undefined> {
  const { checkTourSize, isTour, parseTour } = await import('../tour/script.ts');
  if (!isTour(file.name, await file.slice(0, 100).text())) return undefined;
  try {
    checkTourSize(file.size);
    return parseTour(await file.text());
  } catch (error) {
    throw notOpened(file.name, error);
  }
}

/** Replaces the field, in a way that can be undone. If anything goes wrong the field stays as it is. */
export function openPattern(session: Session, source: string | Pattern, options?: OpenOptions): Promise<boolean> {
  return session.replaceField('Opening', (progress) => showPattern(session, source, progress, options));
}

async function showPattern(
  session: Session,
  source: File | string | Pattern,
  options: Required<ProgressOptions>,
  { run = false, own = true }: OpenOptions = {},
): Promise<void> {
  const isRead = typeof source !== 'string' && 'cells' in source;
  const pattern = isRead ? source : await readPattern(source, stageOf(options, 0, 0.9));
  const loading = { ...options, onProgress: (done: number) => options.onProgress(0.9 + done / 10) };
  await session.open(runOf(openingOf(pattern)), loading, { prepare: (work) => (work.isOwn = own) });
  warnAbout(pattern);
  const bounds = pattern.cells.bounds();
  session.frame(frameField(bounds && translate(bounds, pattern.position), pattern.surface), { glide: false });
  if (session.face.peek() === 'demo' || (run && !prefersStillness())) session.start();
  else session.halt();
}

/** A dropped file opens and runs. So does one pasted into the demo; the studio pastes into the field instead. */
export function acceptFiles(session: Session): void {
  const open = (data: DataTransfer | null): void => {
    const source = data?.files[0] ?? data?.getData('text/plain');
    const count = data?.files.length ?? 0;
    const text = `Only one file can be open, so of those ${count} the first was taken.`;
    if (source instanceof File)
      openFile(session, source, { run: true }).then(
        (isOpen) => isOpen && count > 1 && notify({ kind: 'warning', text }),
      );
    else if (source) openPattern(session, source, { run: true });
  };
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer);
  });
  window.addEventListener('paste', (event) => session.face.peek() === 'demo' && open(event.clipboardData));
}
