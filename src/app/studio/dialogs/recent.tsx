import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { forgetSave, listSaves, MAX_SAVES, type Summary } from '../../../storage/saves.ts';
import { messageOf } from '../../notices.ts';
import { restoreSave } from '../../saves/autosaving.ts';
import type { DialogProps } from './form.tsx';

export function RecentDialog({ studio, close }: DialogProps): VNode {
  const saves = useSignal<readonly Summary[]>([]);
  const problem = useSignal('');
  const list = (after: Promise<void> = Promise.resolve()): void => {
    after.then(listSaves).then(
      (found) => (saves.value = found),
      (error) => (problem.value = `The browser's store is blocked: ${messageOf(error)}`),
    );
  };
  useEffect(list, []);

  return (
    <>
      <p class="aside">
        What you draw or open is kept in this browser as you work: the latest {MAX_SAVES} fields of each kind.
      </p>
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="choices">
        {saves.value.map(({ id, title, savedAt }, index) => (
          <div class="row" key={id}>
            <button
              type="button"
              onClick={() => {
                close();
                restoreSave(studio.session, saves.value[index]);
              }}
            >
              {title}{' '}
              <span class="aside">
                {new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </button>
            <button type="button" class="icon" aria-label={`Forget ${title}`} onClick={() => list(forgetSave(id))}>
              <Trash2 aria-hidden />
            </button>
          </div>
        ))}
      </div>
    </>
  );
}
