import type { FileFormat } from '../../formats/write/write.ts';
import { LifeError } from '../../life/error.ts';
import { saveBlob } from '../../run/save.ts';
import { fragmentFor } from '../../storage/link.ts';
import { openPattern } from '../files.ts';
import { viewStateOf } from '../saves/view-state.ts';
import { notify } from '../notices.ts';
import type { Session } from '../session.ts';
import type { Studio } from './studio.ts';

const EXTENSIONS: Record<FileFormat, string> = { rle: 'rle', cells: 'cells', macrocell: 'mc' };
/** Long enough for the browser to have taken the file. */
const REVOKE_MS = 60_000;

export function download({ simulation }: Session, file: Blob, extension: string): void {
  const name = simulation.world.credits?.name
    ?.replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 60);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = `${name || 'bitglider'}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MS);
}

export function pickFile(session: Session): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.onchange = () => input.files?.[0] && openPattern(session, input.files[0]);
  input.click();
}

export function saveFile(session: Session, format: FileFormat): Promise<boolean> {
  return session.act('Saving', async (simulation, options) => {
    // A browser would add .txt to the name of a text file.
    const file = await saveBlob(simulation, format, options);
    download(session, file.slice(0, file.size, 'application/octet-stream'), EXTENSIONS[format]);
  });
}

export function copyLink({ session, clipboard }: Studio): Promise<boolean> {
  return session.act('Making a link', async (simulation, options) => {
    const link = fragmentFor(simulation, viewStateOf(session), options).then(
      (fragment) => location.origin + location.pathname + fragment,
    );
    try {
      if (!(await clipboard.copyLink(link))) history.replaceState(null, '', await link);
    } catch (error) {
      if (!(error instanceof LifeError && error.code === 'too-large')) throw error;
      notify({
        kind: 'warning',
        text: error.message,
        action: { label: 'Save RLE', run: () => saveFile(session, 'rle') },
      });
    }
  });
}

export function exportView(session: Session): Promise<boolean> {
  return session.act('Exporting', async () => {
    const file = await session.board.capture();
    if (!file) throw new LifeError('gpu-failure', 'The browser could not take the picture.');
    download(session, file, 'png');
  });
}

export function exportField(session: Session): Promise<boolean> {
  return session.act('Exporting', async (simulation, options) => {
    const { fieldPng } = await import('../../export/png.ts');
    download(session, await fieldPng(simulation, session.board.theme.palette, options), 'png');
  });
}

export function exportAnimation(session: Session): Promise<boolean> {
  const { camera, theme } = session.board;
  return session.act('Making a GIF', async (simulation, options) => {
    const { fieldGif } = await import('../../export/gif.ts');
    const { file, frames, seamless } = await fieldGif(simulation, camera.visible, theme.palette, options);
    download(session, file, 'gif');
    const text = seamless
      ? `The GIF loops seamlessly in ${frames} ${frames === 1 ? 'frame' : 'frames'}.`
      : `No short period was found, so the GIF shows the next ${frames} generations and then jumps back.`;
    notify({ kind: 'info', text });
  });
}
