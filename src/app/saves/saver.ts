import { sketchField } from '../../editor/sketch.ts';
import type { SavedRun } from '../../engine/saved-run.ts';
import type { Count } from '../../run/population-counter.ts';
import type { Autosave } from '../../storage/autosave.ts';
import type { ViewState } from '../../storage/stored-values.ts';
import { messageOf, notify } from '../notices.ts';
import type { Session } from '../session.ts';
import { describeRule, describeSurface } from '../words.ts';
import type { Work } from '../work.ts';
import type { TabMemory } from './tab-memory.ts';
import { viewStateOf } from './view-state.ts';

/** How long a mere change of generation or of view waits to be saved. */
const DELAY_MS = { halted: 300, running: 3000 };

let hasReportedFailure = false;

/** Keeps one run in the browser's store: an edit at once, and the generation and the view soon after they change. */
export class Saver {
  readonly #session: Session;
  readonly #work: Work;
  readonly #autosave: Autosave;
  readonly #tab: TabMemory;
  #view: ViewState;
  #timer: number | undefined;
  #previewedAt = -Infinity;
  /** What was last saved, of that which changes without an edit. */
  #savedState: string | undefined;

  constructor(session: Session, work: Work, autosave: Autosave, tab: TabMemory) {
    this.#session = session;
    this.#work = work;
    this.#autosave = autosave;
    this.#tab = tab;
    this.#view = viewStateOf(session);
    work.run.on('history', () => work.isOwn && this.#save(work.run.saved()));
    work.run.on('change', () => this.saveSoon());
  }

  /** For a run that is in the store just as it stands. */
  noteStored(): void {
    this.#savedState = this.#state();
  }

  #save(saved: SavedRun): void {
    const { run } = this.#work;
    const { credits, rule, surface } = run.setup;
    const title = credits?.name ?? `${describeRule(rule).slice(0, 24)}, ${describeSurface(surface)}`;
    this.#savedState = this.#state();
    this.#tab.noteSaved(this.#autosave.id);
    this.#autosave
      .save({ run: saved, view: this.#view }, title)
      .then(() => (hasReportedFailure = false), reportFailure);
  }

  saveSoon(): void {
    if (!this.#work.isOwn || this.#state() === this.#savedState) return;
    this.#timer ??= window.setTimeout(
      () => this.flush(),
      this.#work.run.isRunning ? DELAY_MS.running : DELAY_MS.halted,
    );
  }

  /** Saves now what was waiting. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#work.isOwn || this.#state() === this.#savedState) return;
    const saved = this.#work.run.saved();
    this.#save(saved);
    this.#autosave.saveCheckpoint(saved).catch(reportFailure);
  }

  /** To be told of each count of the field while it is on show. */
  savePreview({ generation, population, bounds }: Count): void {
    const { run, isOwn } = this.#work;
    if (!isOwn || (run.isRunning && performance.now() < this.#previewedAt + DELAY_MS.running)) return;
    this.#previewedAt = performance.now();
    run
      .inspect(undefined, (field) => sketchField(field, bounds))
      .then((sketch) => this.#autosave.savePreview({ generation, population, sketch }))
      // The work itself is saved apart from this, and reports what goes wrong.
      .catch(() => {});
  }

  #state(): string {
    if (this.#session.work.peek() === this.#work) this.#view = viewStateOf(this.#session);
    return JSON.stringify([this.#work.run.generation, this.#view]);
  }
}

function reportFailure(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull ? "The browser's store is full." : `The browser's store is blocked: ${messageOf(error)}`;
  const text = `Autosave failed, so save your work as a file. ${cause}`;
  if (!hasReportedFailure) notify({ kind: 'error', text, outlastsField: true });
  hasReportedFailure = true;
}
