import { dismiss, type Notice, notify } from '../notices.ts';
import { copyByCommand, readClipboard, writeClipboard } from './system-clipboard.ts';

/** The cells that were last copied in this page, as RLE. */
interface OwnCopy {
  readonly text: Promise<string>;
  /** Whether the system's clipboard took them. Until it has, it holds something older. */
  isShared: boolean;
  /** Whether the user has been where they could have copied something else. */
  mayBeOutdated: boolean;
  /** That older text, once a paste has shown it. */
  olderText?: string;
}

/** Copies and pastes through the system's clipboard, and within the page where the browser keeps that closed. */
export class Clipboard {
  #own: OwnCopy | undefined;
  #offer: Notice | undefined;

  constructor() {
    const doubt = (event: Event): void => {
      // The hidden field of `copyByCommand` cancels its event.
      if (this.#own && !event.defaultPrevented) this.#own.mayBeOutdated = true;
    };
    for (const name of ['blur', 'copy', 'cut']) window.addEventListener(name, doubt);
  }

  /** The cells that were last copied here. */
  get ownText(): Promise<string> | undefined {
    return this.#own?.text;
  }

  /** To be called within the press or the key. If the text fails, so does this, and the earlier copy stays. */
  async copyCells(text: Promise<string>): Promise<void> {
    const earlier = this.#own;
    const own: OwnCopy = { text, isShared: false, mayBeOutdated: false };
    this.#own = own;
    const shared = (): void => {
      own.isShared = true;
      notify({ kind: 'info', text: 'Copied as RLE.' });
    };
    try {
      await this.#write(text, shared, 'Copied for this page. Other apps need one more press.');
    } catch (error) {
      if (this.#own === own) this.#own = earlier;
      throw error;
    }
  }

  /** The same for a link. Resolves with whether it was copied at once. */
  copyLink(link: Promise<string>): Promise<boolean> {
    const shared = (): void => void notify({ kind: 'info', text: 'The link is copied.' });
    return this.#write(link, shared, 'The link is in the address bar. Copying it needs one more press.');
  }

  /** What a paste event should give. */
  sourceFor(data: DataTransfer | null): File | string | Promise<string> {
    const text = data?.getData('text/plain') ?? '';
    const file = data?.files[0];
    return this.#newerThan(file ? `${file.name} ${file.size}` : text) ?? file ?? text;
  }

  /** What the Paste button should give. Nothing, if only the user can fetch it. */
  async read(): Promise<string | undefined> {
    const own = this.#own;
    if (own && !own.isShared && !own.mayBeOutdated) return own.text;
    const systemText = await readClipboard();
    if (systemText !== undefined) return this.#newerThan(systemText) ?? systemText;
    return own?.mayBeOutdated ? undefined : own?.text;
  }

  /** The page's own copy, if what the system's clipboard holds is older. */
  #newerThan(systemText: string): Promise<string> | undefined {
    const own = this.#own;
    if (!own || own.isShared) return undefined;
    if (!own.mayBeOutdated) own.olderText = systemText;
    return systemText === own.olderText || !systemText ? own.text : undefined;
  }

  /** Where the browser refuses, a button tries again: by then the text is ready within the press. */
  async #write(text: Promise<string>, onShared: () => void, refusal: string): Promise<boolean> {
    const isShared = await writeClipboard(text);
    const ready = await text;
    if (this.#offer) dismiss(this.#offer);
    const run = (): void => {
      if (copyByCommand(ready)) onShared();
      else notify({ kind: 'warning', text: 'The browser keeps its clipboard closed.' });
    };
    if (isShared) onShared();
    else this.#offer = notify({ kind: 'info', text: refusal, action: { label: 'Copy now', run } });
    return isShared;
  }
}
