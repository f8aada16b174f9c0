import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { dismiss, type Notice, notices, tasks } from './notices.ts';

/** A dialog dims and disables all that lies behind it, so while one is open the messages are shown in it. */
export const isDialogOpen = signal(false);

export function Messages(): VNode {
  return (
    <section class="messages" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <Message key={notice.text} notice={notice} />
      ))}
      {tasks.value.map(({ label, done, cancel, cancelLabel }) => (
        <div class="message" key={label}>
          <p>
            {label}…
            <progress value={done} aria-label={label} />
          </p>
          <button type="button" onClick={cancel}>
            {cancelLabel}
          </button>
        </div>
      ))}
    </section>
  );
}

function Message({ notice }: { notice: Notice }): VNode {
  const { kind, text, action } = notice;
  const act = (): void => {
    dismiss(notice);
    action?.run();
  };
  return (
    <div class={`message ${kind}`} role={kind === 'info' ? 'status' : 'alert'}>
      <p>{text}</p>
      {action && (
        <button type="button" class="primary" onClick={act}>
          {action.label}
        </button>
      )}
      <button type="button" class="icon" aria-label="Dismiss" onClick={() => dismiss(notice)}>
        <X aria-hidden />
      </button>
    </div>
  );
}
