import { createStore, delMany, getMany, keys, setMany, type UseStore } from 'idb-keyval';
import { LifeError } from '../life/error.ts';
import type { Cycle } from '../life/period.ts';
import type { Opening } from '../engine/change.ts';
import type { Moment } from '../timeline/history.ts';
import type { Kept, ViewState } from './stored-values.ts';
import { reviveChange, type StoredChange, storeChange } from './stored-change.ts';

const VERSION = 1;
export const MAX_SAVES = 20;
/** A save is in parts, so that a stroke does not rewrite the large ones. */
const PARTS = ['summary', 'progress', 'opening', 'checkpoint'] as const;

export interface Summary {
  readonly version: number;
  readonly id: string;
  readonly savedAt: number;
  readonly title: string;
  /** False for a file that was only opened. */
  readonly edited: boolean;
}

interface Progress {
  /** Those after the opening. */
  entries: { generation: number; change: StoredChange }[];
  /** For the opening and each entry, the period that was proven of what follows. A jump cannot be replayed without. */
  cycles: (Cycle | undefined)[];
  live: number;
  moment: Moment;
  checkpoint?: Moment;
  look: ViewState;
}

let opened: UseStore | undefined;

function store(): UseStore {
  opened ??= createStore('bitglider', 'autosave');
  return opened;
}

/** Saves one run again and again under a name of its own, so that nothing else can overwrite it. */
export class Autosave {
  readonly #id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  #written: { checkpoint?: Opening } | undefined;

  /** A save that is taken up again goes on under a new name, since the tab that made it may still be open. */
  constructor(readonly supersedes?: Summary) {}

  async save({ run, look }: Kept, title: string): Promise<void> {
    const {
      entries: [first, ...rest],
      live = rest.length + 1,
      moment,
      checkpoint,
    } = run;
    // Another tab may have pruned this save, and then it is written whole again.
    const [previous] = await getMany<Summary | undefined>([`summary ${this.#id}`], store());
    const written = previous && this.#written;
    const progress: Progress = {
      entries: rest.map(({ generation, change }) => ({ generation, change: storeChange(change) })),
      checkpoint: checkpoint && { applied: checkpoint.applied, generation: checkpoint.generation },
      cycles: run.entries.map(({ cycle }) => cycle),
      live,
      moment,
      look,
    };
    const parts: Partial<Record<(typeof PARTS)[number], unknown>> = {
      summary: { version: VERSION, id: this.#id, savedAt: Date.now(), title, edited: rest.length > 0 },
      progress,
      ...(!written && { opening: storeChange(first.change) }),
      ...(checkpoint && checkpoint.opening !== written?.checkpoint && { checkpoint: storeChange(checkpoint.opening) }),
    };
    // One transaction, so a crash leaves the last save whole.
    await setMany(
      Object.entries(parts).map(([part, value]) => [`${part} ${this.#id}`, value]),
      store(),
    );
    this.#written = { checkpoint: checkpoint?.opening };
    if (!written) await this.#prune();
  }

  /** Edited and unedited fields are counted apart, so that looking through files never pushes a drawing out. */
  async #prune(): Promise<void> {
    const all = await listSaves();
    const superseded = all.filter(
      ({ id, savedAt }) => id === this.supersedes?.id && savedAt === this.supersedes.savedAt,
    );
    const others = all.filter((save) => !superseded.includes(save));
    const oldest = [true, false].flatMap((edited) => others.filter((save) => save.edited === edited).slice(MAX_SAVES));
    for (const { id } of [...superseded, ...oldest]) await forgetSave(id);
  }
}

/** The newest first. */
export async function listSaves(): Promise<Summary[]> {
  const names = (await keys<string>(store())).filter((key) => key.startsWith('summary '));
  return (await getMany<Summary>(names, store()))
    .filter((summary) => summary !== undefined)
    .sort((a, b) => b.savedAt - a.savedAt);
}

export async function readSave(id: string): Promise<Kept> {
  const parts = await getMany(
    PARTS.map((part) => `${part} ${id}`),
    store(),
  );
  const [summary, progress, opening, checkpoint] = parts as [Summary?, Progress?, StoredChange?, StoredChange?];
  if (summary && summary.version !== VERSION) {
    throw new LifeError('bad-argument', 'This work was saved by a newer Bitglider than this one.');
  }
  if (!progress || !opening) throw new LifeError('bad-argument', 'This work is no longer in the browser’s store.');
  const entries = [{ generation: 0, change: opening }, ...progress.entries];
  return {
    look: progress.look,
    run: {
      entries: entries.map(({ generation, change }, index) => ({
        generation,
        change: reviveChange(change),
        cycle: progress.cycles[index],
      })),
      live: progress.live,
      moment: progress.moment,
      checkpoint: progress.checkpoint &&
        checkpoint && { ...progress.checkpoint, opening: reviveChange(checkpoint) as Opening },
    },
  };
}

export function forgetSave(id: string): Promise<void> {
  return delMany(
    PARTS.map((part) => `${part} ${id}`),
    store(),
  );
}
