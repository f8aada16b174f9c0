/**
 * Puts text on the system's clipboard, and resolves with whether the browser allowed it. If the text fails, so does this.
 * Call it before any `await`: Safari allows only a write that begins within the press or the key.
 */
export async function writeClipboard(text: string | Promise<string>): Promise<boolean> {
  if (typeof text === 'string') return copyByCommand(text) || writePromised(Promise.resolve(text));
  const [ready, isWritten] = await Promise.all([text, writePromised(text)]);
  return isWritten || copyByCommand(ready);
}

/** Nothing, if the browser keeps its clipboard closed. */
export async function readClipboard(): Promise<string | undefined> {
  return navigator.clipboard?.readText?.().catch(() => undefined);
}

async function writePromised(text: Promise<string>): Promise<boolean> {
  const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
  // The caller hears of a failure from the text itself.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}

/** The only way over plain http, where there is no `navigator.clipboard`. It works for a moment after a press. */
export function copyByCommand(text: string): boolean {
  const focused = document.activeElement;
  // Safari copies only if something is selected. Under a modal dialog, nothing outside it can be.
  const field = Object.assign(document.createElement('textarea'), { value: ' ', readOnly: true, className: 'unseen' });
  (document.querySelector('dialog[open]') ?? document.body).append(field);
  let isGiven = false;
  field.addEventListener('copy', (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    isGiven = true;
  });
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, 1);
  const isCopied = document.execCommand('copy') && isGiven;
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
