const LATEST = 'bitglider.latest-save';
const RELEASED = 'bitglider.released-saves';

/** Which saves are this tab's own, across reloads. Without a session store every visit is a stranger's. */
export class TabMemory {
  /** Those that no other page can be writing. */
  readonly #own: Set<string>;

  constructor() {
    // They are handed on only as a page ends. A tab that is duplicated gets a copy of the store, and must not get these.
    this.#own = new Set(read(RELEASED)?.split(' '));
    write(RELEASED, '');
    window.addEventListener('pagehide', ({ persisted }) => persisted || write(RELEASED, [...this.#own].join(' ')));
  }

  /** The save that this tab wrote or restored last. */
  get latest(): string | undefined {
    return read(LATEST);
  }

  noteSaved(id: string): void {
    this.#own.add(id);
    this.noteShown(id);
  }

  noteShown(id: string): void {
    write(LATEST, id);
  }

  isOwn(id: string): boolean {
    return this.#own.has(id);
  }
}

function read(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The work is still saved, and in Recent work.
  }
}
