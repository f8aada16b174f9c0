import type { VNode } from 'preact';
import { type DialogProps, Form } from './form.tsx';

/** Takes the place of the Paste button where the page may not read the clipboard, as on a tablet over plain http. */
export function PasteDialog({ studio, close }: DialogProps): VNode {
  const own = studio.clipboard.ownText;
  const paste = (text: string | Promise<string>): void => {
    close();
    studio.selection.paste(text, studio.focus);
  };
  return (
    <>
      <Form action="Paste" submit={({ text }) => paste(text)}>
        <label>
          The browser keeps its clipboard closed, so paste the pattern here
          <textarea name="text" rows={5} required spellcheck={false} />
        </label>
      </Form>
      {own && (
        <button type="button" class="outlined" onClick={() => paste(own)}>
          Paste the cells copied in this page
        </button>
      )}
    </>
  );
}
