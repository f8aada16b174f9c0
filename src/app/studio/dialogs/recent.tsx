import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { listSaves, MAX_SAVES, type Preview, readPreviews, type Summary, takeOutSave } from '../../../storage/saves.ts';
import { messageOf, notify, report } from '../../notices.ts';
import { restoreSave } from '../../saves/autosaving.ts';
import { counted, whole } from '../../words.ts';
import type { DialogProps } from './form.tsx';
import { Thumbnail } from './thumbnail.tsx';

export function RecentDialog({ studio, close }: DialogProps): VNode {
  const rows = useSignal<readonly { save: Summary; preview?: Preview }[] | undefined>(undefined);
  const problem = useSignal('');

  async function list(): Promise<void> {
    try {
      const saves = await listSaves();
      const previews = await readPreviews(saves);
      rows.value = saves.map((save, index) => ({ save, preview: previews[index] }));
    } catch (error) {
      problem.value = `The browser's store is blocked: ${messageOf(error)}`;
    }
  }
  useEffect(() => void list(), []);

  async function forget({ id, title }: Summary): Promise<void> {
    // At once, so that it cannot be forgotten twice.
    rows.value = rows.value?.filter(({ save }) => save.id !== id);
    const putBack = await takeOutSave(id);
    const action = { label: 'Put it back', run: () => putBack().then(list, report) };
    notify({ kind: 'info', text: `${title.slice(0, 60)} is forgotten.`, action, outlastsField: true });
  }

  return (
    <>
      <p class="aside">
        What you draw or open is kept in this browser as you work: the latest {MAX_SAVES} fields of each kind.
      </p>
      <p class="problem" role="alert">
        {problem}
      </p>
      {rows.value?.length === 0 && <p>Nothing is kept yet.</p>}
      <div class="choices">
        {rows.value?.map(({ save, preview }) => (
          <div class="row" key={save.id}>
            <button
              type="button"
              class="saved"
              onClick={() => {
                close();
                restoreSave(studio.session, save);
              }}
            >
              <Thumbnail {...(preview?.sketch ?? { width: 0, height: 0, runs: [] })} />
              {save.title}{' '}
              <span class="aside">
                {preview && `${counted(preview.population, 'cell')} at generation ${whole(preview.generation)}`}
              </span>{' '}
              <span class="aside">
                {new Date(save.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </button>
            <button
              type="button"
              class="icon"
              aria-label={`Forget ${save.title}`}
              onClick={() => forget(save).catch(report)}
            >
              <Trash2 aria-hidden />
            </button>
          </div>
        ))}
      </div>
    </>
  );
}
