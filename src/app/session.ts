import { batch, computed, effect, signal } from '@preact/signals';
import type { Board } from '../board/board.ts';
import type { Framing } from '../board/camera.ts';
import { THEMES, type ThemeName } from '../board/themes.ts';
import type { ProgressOptions } from '../life/progress.ts';
import { budgetOf } from '../engine/budget.ts';
import { Census, type Count } from '../run/population-counter.ts';
import type { Change, Setup } from '../engine/change.ts';
import type { Making, Simulation } from '../run/run.ts';
import { attempt, report } from './notices.ts';
import { PopulationLog } from './population-log.ts';

/** The page's one field, with its state as signals for the controls. */
export class Session {
  readonly budget = budgetOf();
  readonly face = signal<'demo' | 'studio'>('demo');
  /** What the studio shows beside the field. */
  readonly panel = signal<'learn' | 'inspect' | undefined>(undefined);
  readonly theme = signal<ThemeName>('classic');
  readonly speed = signal(60);
  readonly running = signal(false);
  readonly rate = signal(0);
  readonly generation = signal(0);
  /** The first and the latest generation of the present run. */
  readonly first = signal(0);
  readonly furthest = signal(0);
  readonly isPastStart = computed(() => this.generation.value > this.first.value);
  readonly count = signal<Count | undefined>(undefined);
  readonly setup = signal<Omit<Setup, 'generation'> | undefined>(undefined);
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  /** Whether the present run is the user's own work, and not a scene, a lesson or a link. */
  readonly owned = signal(false);
  /** Whether the demo may move on to another scene. */
  readonly touring = signal(false);
  readonly populations = new PopulationLog();
  #census: Census | undefined;
  /** The openings of the runs that the user has made their own. */
  readonly #ownRuns = new WeakSet<object>();

  constructor(readonly board: Board) {
    const { runner } = board;
    board.addEventListener('frame', () => this.#sync());
    runner.addEventListener('change', () => this.#sync());
    runner.addEventListener('error', (event) => {
      this.halt();
      report((event as ErrorEvent).error);
    });
    effect(() => {
      runner.speed = this.speed.value;
      board.theme = THEMES[this.theme.value];
      board.drafting = this.face.value === 'studio';
      document.documentElement.dataset.face = this.face.value;
      document.documentElement.dataset.scheme = board.theme.light ? 'light' : 'dark';
      board.redraw();
    });
  }

  get simulation(): Simulation {
    if (!this.board.simulation) throw new Error('No field has been opened.');
    return this.board.simulation;
  }

  /** The change with which the present run began. It is the same object for as long as the run lasts. */
  get opening(): Change {
    const { journal, moment } = this.simulation;
    return journal.entries[journal.runStart(moment.applied).applied - 1].change;
  }

  /** Trades the field, and its history, for another. */
  show(simulation: Simulation, framing: Framing): void {
    this.#census?.dispose();
    this.board.show(simulation);
    this.populations.forgetFrom(0);
    this.count.value = undefined;
    this.#census = new Census(simulation, this.board.runner, (count) => {
      this.populations.add(count);
      this.count.value = count;
    });
    simulation.addEventListener('change', () => this.#sync());
    this.frame(framing, { glide: false });
    this.#sync();
  }

  frame(framing: Framing, { glide = true } = {}): void {
    this.board.camera.frame(framing);
    if (!glide) this.board.camera.arrive();
    this.board.redraw();
  }

  /** Keeps the field, and reveals the studio. */
  halt(): void {
    this.board.runner.halt();
    this.#census?.giveWay();
    this.face.value = 'studio';
  }

  run(): void {
    this.#census?.giveWay();
    this.board.run();
  }

  /** Does something that the user asked for, ahead of background work. Resolves with whether it succeeded. */
  act(
    label: string,
    work: (simulation: Simulation, options: Required<ProgressOptions>) => Promise<unknown>,
  ): Promise<boolean> {
    this.#census?.giveWay();
    return attempt(label, (options) => work(this.simulation, options));
  }

  /** The same for anything that rewrites the field's history, which ends the tour. */
  revise(
    label: string,
    work: (simulation: Simulation, options: Required<ProgressOptions>) => Promise<unknown>,
  ): Promise<boolean> {
    this.touring.value = false;
    return this.act(label, async (simulation, options) => {
      const before = this.opening;
      await work(simulation, options);
      this.populations.forgetFrom(this.opening === before ? simulation.generation : 0);
    });
  }

  /** A change of the user's own. */
  change(change: Change | Making, gesture: object = {}): Promise<boolean> {
    return this.revise('Changing the field', async (simulation, options) => {
      await simulation.change(change, { ...options, gesture });
      this.own();
    });
  }

  own(): void {
    this.#ownRuns.add(this.opening);
    this.#sync();
  }

  #sync(): void {
    const { runner, simulation } = this.board;
    if (!simulation) return;
    const { journal, world } = simulation;
    const shown = this.setup.peek();
    batch(() => {
      this.running.value = runner.running;
      this.rate.value = runner.rate;
      this.generation.value = simulation.generation;
      this.first.value = journal.runStart().generation;
      this.furthest.value = Math.max(simulation.furthest, simulation.generation);
      this.canUndo.value = journal.live > 1;
      this.canRedo.value = journal.canRedo;
      this.owned.value = this.#ownRuns.has(this.opening);
      if (shown?.rule !== world.rule || shown.surface !== world.surface || shown.credits !== world.credits) {
        this.setup.value = world.setup;
      }
    });
  }
}
