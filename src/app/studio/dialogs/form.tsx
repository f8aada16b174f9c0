import { useSignal } from '@preact/signals';
import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { messageOf } from '../../notices.ts';
import type { Studio } from '../studio.ts';

export interface DialogProps {
  readonly studio: Studio;
  close(): void;
  /** Aborted once the dialog has gone. */
  readonly closed: AbortSignal;
}

export type Answers = Record<string, string>;

interface FormProps {
  readonly action: string;
  readonly children: ComponentChildren;
  /** What it throws is shown in the form. */
  submit(answers: Answers): unknown;
  onInput?(): void;
}

export function Form({ action, submit, onInput, children }: FormProps): VNode {
  const problem = useSignal('');
  const isBusy = useSignal(false);
  const onSubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isBusy.peek()) return;
    [problem.value, isBusy.value] = ['', true];
    try {
      await submit(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Answers);
    } catch (error) {
      problem.value = messageOf(error);
    }
    isBusy.value = false;
  };
  return (
    <form onSubmit={onSubmit} onInput={onInput}>
      {children}
      <p class="problem" role="alert">
        {problem}
      </p>
      {/* With another action it is another button, which the rest of a double click does not reach. */}
      <button type="submit" class="primary" key={action}>
        {action}
      </button>
    </form>
  );
}

type NumberProps = Pick<InputHTMLAttributes, 'name' | 'disabled' | 'placeholder'> & {
  readonly label: string;
  readonly start?: number;
  readonly min: number;
  readonly max?: number;
  readonly step?: number | 'any';
};

/** Without a placeholder to say what an empty one means, it must be filled in. */
export function NumberField({ label, start, max = Number.MAX_SAFE_INTEGER, ...rest }: NumberProps): VNode {
  return (
    <label>
      {label}
      <input
        type="number"
        required={!rest.placeholder}
        max={max}
        defaultValue={start?.toString()}
        onFocus={(event) => event.currentTarget.select()}
        {...rest}
      />
    </label>
  );
}
