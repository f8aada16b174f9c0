import { Board } from '../board/board.ts';
import { parseSpeed } from '../board/scene.ts';
import { offscreenDevice } from '../gpu/offscreen.ts';
import { LifeError } from '../life/error.ts';
import { budgetOf } from '../sim/budget.ts';
import { Simulation } from '../sim/simulation.ts';
import { contentOf, themeOf } from './content.ts';

/** A guest takes little memory unasked. */
const GUEST_BYTES = 2 ** 23;

/** All that an element holds while it is on a page. It runs only while it is wanted and can be seen. */
export class Player {
  readonly board: Board;
  #wanted = false;
  #onScreen = false;
  #loading: AbortController | undefined;
  readonly #ended = new AbortController();

  constructor(
    readonly host: Element,
    canvas: HTMLCanvasElement,
    readonly fail: (error: unknown) => void,
  ) {
    const { signal } = this.#ended;
    const device = offscreenDevice();
    this.board = new Board(canvas, device);
    const observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries[entries.length - 1].isIntersecting;
      this.#follow();
    });
    observer.observe(host);
    signal.addEventListener('abort', () => observer.disconnect());
    document.addEventListener('visibilitychange', () => this.#follow(), { signal });
    device.addEventListener('restored', () => this.#use((simulation) => simulation.recover({})), { signal });
    this.board.runner.addEventListener('error', (event) => {
      const { error } = event as ErrorEvent;
      // A gun that has filled its field starts over.
      if (error instanceof LifeError && error.code === 'too-large') this.reset();
      else fail(error);
    });
  }

  set wanted(wanted: boolean) {
    this.#wanted = wanted;
    this.#follow();
  }

  async load(): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const signal = AbortSignal.any([this.#loading.signal, this.#ended.signal]);
    const { board } = this;
    const { view, ratio } = board.camera;
    try {
      const { opening, framing, speed } = await contentOf(this.host, { ...view, ratio }, signal);
      const budget = { ...budgetOf(), growth: GUEST_BYTES, history: GUEST_BYTES };
      const simulation = await Simulation.open(board.device, budget, opening, { signal });
      if (signal.aborted) return simulation.dispose();
      board.show(simulation);
      board.camera.frame(framing);
      board.camera.arrive();
      board.runner.speed = speed;
      this.restyle();
      this.#follow();
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  /** Takes up the theme and the speed, which need no new field. */
  restyle(): void {
    const speed = this.host.getAttribute('speed');
    this.board.theme = themeOf(this.host);
    if (speed !== null) this.board.runner.speed = parseSpeed(speed);
    this.board.redraw();
  }

  step(): void {
    this.#use((simulation) => simulation.step(1));
  }

  reset(): void {
    this.#use((simulation) =>
      simulation.run(undefined, (signal) => simulation.seek(simulation.journal.runStart().generation, { signal })),
    );
  }

  dispose(): void {
    this.#ended.abort();
    this.board.dispose();
  }

  #use(work: (simulation: Simulation) => Promise<void>): void {
    const { simulation } = this.board;
    if (!simulation) return;
    work(simulation).then(
      () => this.#follow(),
      (error) => simulation === this.board.simulation && !this.#ended.signal.aborted && this.fail(error),
    );
  }

  #follow(): void {
    if (this.#wanted && this.#onScreen && !document.hidden && !this.#ended.signal.aborted) this.board.run();
    else this.board.runner.halt();
  }
}
