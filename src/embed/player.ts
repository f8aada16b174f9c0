import type { Board } from '../board/board.ts';
import { parseSpeed, type Scene } from '../board/scene.ts';
import { LifeError } from '../life/error.ts';
import { budgetOf } from '../engine/budget.ts';
import type { Run } from '../timeline/history.ts';
import { Simulation } from '../run/run.ts';
import { contentOf, themeOf } from './content.ts';
import { deservesContext, type Mount, mountBoard } from './mount.ts';

/** A guest takes little memory unasked. */
const GUEST_BYTES = 2 ** 23;

/** All that an element holds while it is on a page. It runs only while it is wanted and can be seen. */
export class Player {
  readonly host: Element;
  #mount: Mount;
  #wanted = false;
  #onScreen = false;
  #loading: AbortController | undefined;
  /** What is on show, unless something else is being loaded. */
  #scene: Scene | undefined;
  /** The field, while it is on its way to another context. */
  #moving: Run | undefined;
  readonly #ended = new AbortController();

  constructor(
    readonly root: ShadowRoot,
    readonly fail: (error: unknown) => void,
  ) {
    const { signal } = this.#ended;
    this.host = root.host;
    this.#mount = this.#mountBoard();
    const visibility = new IntersectionObserver((entries) => {
      this.#onScreen = entries[entries.length - 1].isIntersecting;
      this.#follow();
    });
    const size = new ResizeObserver(() => this.#moveIfLarge());
    for (const observer of [visibility, size]) {
      observer.observe(this.host);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    document.addEventListener('visibilitychange', () => this.#follow(), { signal });
  }

  get board(): Board {
    return this.#mount.board;
  }

  get generation(): number {
    return this.board.simulation?.generation ?? this.#moving?.moment.generation ?? 0;
  }

  set wanted(wanted: boolean) {
    this.#wanted = wanted;
    this.#follow();
  }

  load(): void {
    this.#scene = undefined;
    this.#open();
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
    this.#loading?.abort();
    this.#mount.unmount();
  }

  #mountBoard(): Mount {
    const mount = mountBoard(this.root);
    const { board, signal } = mount;
    board.device.addEventListener('restored', () => this.#use((simulation) => simulation.recover({})), { signal });
    board.runner.addEventListener('error', (event) => {
      const { error } = event as ErrorEvent;
      // A gun that has filled its field starts over.
      if (error instanceof LifeError && error.code === 'too-large') this.reset();
      else this.fail(error);
    });
    return mount;
  }

  /** An element that has grown large takes its field along to a context of its own. */
  #moveIfLarge(): void {
    const former = this.#mount;
    if (former.ownsContext || !deservesContext(this.host)) return;
    try {
      this.#mount = this.#mountBoard();
    } catch {
      // The browser has no context to spare, so the frames go on being copied.
      return;
    }
    const { simulation } = former.board;
    this.#moving = simulation?.journal.runAt(simulation.moment);
    former.unmount();
    this.#open(this.#scene && this.#moving);
  }

  /** Shows what the element asks for: from its start, or from a moment of its run. */
  async #open(run?: Run): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const { board } = this;
    const { view, ratio } = board.camera;
    try {
      const scene = this.#scene ?? (await contentOf(this.host, { ...view, ratio }, signal));
      const budget = { ...budgetOf(), growth: GUEST_BYTES, history: GUEST_BYTES };
      const simulation = await (run
        ? Simulation.resume(board.device, budget, run, { signal })
        : Simulation.open(board.device, budget, scene.opening, { signal }));
      if (signal.aborted) return await simulation.dispose();
      this.#scene = scene;
      this.#moving = undefined;
      board.show(simulation);
      board.camera.frame(scene.framing);
      board.camera.arrive();
      board.runner.speed = scene.speed;
      this.restyle();
      this.#follow();
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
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
