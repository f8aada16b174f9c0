import type { Cycle } from '../life/period.ts';
import type { Change, Edit, Opening } from '../engine/change.ts';

/** A state of the field: how many of the journal's entries have happened, and the generation reached since. */
export interface Moment {
  readonly applied: number;
  readonly generation: number;
}

export interface Entry {
  readonly change: Change;
  /** The generation at which it happened. An opening then sets another. */
  readonly generation: number;
  /** Entries that share a gesture, as the parts of a stroke do, are undone together. */
  readonly gesture?: object;
  /** Takes the change back without a replay. */
  readonly inverse?: readonly Edit[];
  /** The entries that lay ahead when it was made in the past. Undoing it brings them back. */
  readonly displaced?: readonly Entry[];
  /** What was proven of the run that follows. */
  cycle?: Cycle;
}

/** A moment with an opening that gives its cells. */
export interface Checkpoint extends Moment {
  readonly opening: Opening;
}

/** An opening, the changes since, and a moment among them: all that is needed to take a field up again. */
export interface Run {
  readonly entries: readonly Entry[];
  /** How many of them have not been undone, if not all. */
  readonly live?: number;
  readonly moment: Moment;
  /** Shortens the replay. */
  readonly checkpoint?: Checkpoint;
}

const MAX_CHECKPOINTS = 64;

/** Every change to a field, from which any moment can be replayed. It holds no GPU object, so it outlives a context. */
export class Journal {
  /** The first is an opening. */
  readonly entries: Entry[];
  /** The entries from here on have been undone, and can be redone. */
  live: number;
  checkpoints: Checkpoint[];
  /** Undone entries whose place has gone back to those that they had displaced. */
  readonly setAside: { readonly from: Moment; readonly entries: readonly Entry[] }[] = [];

  constructor(
    readonly checkpointBudget: number,
    { entries, live = entries.length, checkpoint }: Omit<Run, 'moment'>,
  ) {
    this.entries = [...entries];
    this.live = live;
    this.checkpoints = checkpoint ? [checkpoint] : [];
  }

  /** The present run, with what can be redone in it, cut loose from the runs before and after. */
  runAt({ applied, generation }: Moment): Run {
    const start = this.runStart(applied);
    const end = this.entries.findIndex(({ change }, index) => index >= this.live && change.start);
    const skipped = start.applied - 1;
    const base = this.baseFor({ applied, generation });
    return {
      entries: this.entries.slice(skipped, end < 0 ? undefined : end),
      live: this.live - skipped,
      moment: { applied: applied - skipped, generation },
      checkpoint: isLater(base, start) ? { ...base, applied: base.applied - skipped } : undefined,
    };
  }

  /** Adds an entry after a moment, in place of whatever had followed. */
  record(after: Moment, entry: Entry): void {
    this.branch(after, [{ ...entry, displaced: this.entries.slice(after.applied, this.live) }]);
    this.setAside.length = 0;
  }

  /** Puts other entries after a moment. */
  branch(from: Moment, entries: readonly Entry[]): void {
    this.entries.length = from.applied;
    for (const entry of entries) this.entries.push(entry);
    this.live = this.entries.length;
    this.checkpoints = this.checkpoints.filter((checkpoint) => !isLater(checkpoint, from));
  }

  get canRedo(): boolean {
    return this.live < this.entries.length || this.setAside.length > 0;
  }

  /** The moment just after an entry. */
  after(index: number): Moment {
    const { change, generation } = this.entries[index];
    return { applied: index + 1, generation: change.start?.generation ?? generation };
  }

  /** The moment just after the opening from which the present run began. */
  runStart(applied = this.live): Moment {
    return this.after(this.entries.findLastIndex(({ change }, index) => index < applied && change.start));
  }

  /** A generation of the present run, with the changes that were made up to it and at it. */
  momentAt(generation: number): Moment {
    let { applied } = this.runStart();
    while (applied < this.live && this.entries[applied].generation <= generation) applied++;
    return { applied, generation };
  }

  /** Whether replaying from one moment leads to another, with no opening between them. */
  leadsTo(from: Moment, to: Moment): boolean {
    if (from.applied > to.applied || from.applied < this.runStart(to.applied).applied) return false;
    return from.generation <= (from.applied === to.applied ? to.generation : this.entries[from.applied].generation);
  }

  /** The latest checkpoint or opening that leads to a moment. */
  baseFor(to: Moment): Checkpoint {
    const start = this.runStart(to.applied);
    const first = { ...start, opening: this.entries[start.applied - 1].change as Opening };
    return this.checkpoints.findLast((checkpoint) => this.leadsTo(checkpoint, to)) ?? first;
  }

  /** Keeps a checkpoint, and thins the others to stay in budget. They lie closest together near the newest. */
  keep(added: Checkpoint): void {
    const kept = [...this.checkpoints, added].sort((a, b) => a.applied - b.applied || a.generation - b.generation);
    const missed = (index: number): number => {
      if (kept[index] === added) return Infinity;
      const gap = (kept[index + 1] ?? kept[index]).generation - (kept[index - 1]?.generation ?? 0);
      return Math.abs(gap) / (Math.abs(added.generation - kept[index].generation) + 1) ** 0.5;
    };
    while (kept.length > MAX_CHECKPOINTS || totalBytes(kept) > this.checkpointBudget) {
      const costs = kept.map((_, index) => missed(index));
      kept.splice(costs.indexOf(Math.min(...costs)), 1);
    }
    this.checkpoints = kept;
  }

  get checkpointBytes(): number {
    return totalBytes(this.checkpoints);
  }
}

export function isLater(a: Moment, b: Moment): boolean {
  return a.applied === b.applied ? a.generation > b.generation : a.applied > b.applied;
}

function totalBytes(checkpoints: Checkpoint[]): number {
  const edits = checkpoints.flatMap(({ opening }) => opening.edits);
  return edits.reduce((sum, edit) => sum + (edit.kind === 'bitmap' ? edit.bitmap.words.byteLength : 0), 0);
}
