import type { Board } from '../board/board.ts';
import { Follower } from '../board/follower.ts';
import { parseSpeed, type Scene } from '../board/scene.ts';
import { budgetOf } from '../engine/budget.ts';
import { runOf, type SavedRun } from '../engine/saved-run.ts';
import { hasCode } from '../life/error.ts';
import { type Count, PopulationCounter } from '../run/population-counter.ts';
import type { Run } from '../run/run.ts';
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
  #counting: AbortController | undefined;
  /** What is on show, unless something else is being loaded. */
  #scene: Scene | undefined;
  /** The field, while it is on its way to another context. */
  #moving: SavedRun | undefined;
  #run: Run | undefined;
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
      this.#runOrRest();
    });
    const size = new ResizeObserver(() => this.#moveIfLarge());
    for (const observer of [visibility, size]) {
      observer.observe(this.host);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    document.addEventListener('visibilitychange', () => this.#runOrRest(), { signal });
  }

  get board(): Board {
    return this.#mount.board;
  }

  get generation(): number {
    return this.#run?.generation ?? this.#moving?.generation ?? 0;
  }

  set wanted(wanted: boolean) {
    this.#wanted = wanted;
    this.#runOrRest();
  }

  load(): void {
    this.#scene = undefined;
    this.#open();
  }

  /** Takes up the theme and the speed, which need no new field. */
  restyle(): void {
    const speed = this.host.getAttribute('speed');
    this.board.theme = themeOf(this.host);
    if (speed !== null && this.#run) this.#run.speed = parseSpeed(speed);
    this.board.redraw();
  }

  step(): void {
    this.#use((run) => run.step(1));
  }

  reset(): void {
    this.#use((run) => run.reset());
  }

  dispose(): void {
    this.#ended.abort();
    this.#counting?.abort();
    this.#loading?.abort();
    this.#mount.unmount(this.#run?.dispose());
  }

  #mountBoard(): Mount {
    const mount = mountBoard(this.root);
    mount.board.gpu.on('restored', () => this.#use((run) => run.load()), mount.signal);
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
    this.#moving = this.#run?.saved();
    former.unmount(this.#run?.dispose());
    this.#run = undefined;
    this.#open(this.#scene && this.#moving);
  }

  /** Shows what the element asks for: from its start, or from a moment of its run. */
  async #open(saved?: SavedRun): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const { board } = this;
    const { view, ratio } = board.camera;
    try {
      const scene = this.#scene ?? (await contentOf(this.host, { ...view, ratio }, signal));
      const budget = { ...budgetOf(), growth: GUEST_BYTES, checkpoints: GUEST_BYTES, hashLife: 2 * GUEST_BYTES };
      const run = await board.gpu.open(saved ?? runOf(scene.opening), budget, { signal });
      if (signal.aborted) return await run.dispose();
      this.#run?.dispose();
      this.#run = run;
      // A gun that has filled its field starts over.
      run.on('error', (error) => (hasCode(error, 'too-large') ? this.reset() : this.fail(error)));
      this.#scene = scene;
      this.#moving = undefined;
      board.show(run);
      board.camera.frame(scene.framing);
      board.camera.arrive();
      run.speed = scene.speed;
      this.#keepInView(run);
      this.restyle();
      this.#runOrRest();
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  #keepInView(run: Run): void {
    const { board } = this;
    const follower = new Follower(board.camera);
    const see = ({ bounds }: Count): unknown => follower.see(bounds, run.setup.surface, run.isRunning) && board.drift();
    this.#counting?.abort();
    this.#counting = new AbortController();
    if (board.camera.framing?.follows) new PopulationCounter(run, see, this.#counting.signal);
  }

  #use(work: (run: Run) => Promise<unknown>): void {
    const run = this.#run;
    if (!run) return;
    work(run).then(
      () => this.#runOrRest(),
      (error) => run === this.#run && !this.#ended.signal.aborted && this.fail(error),
    );
  }

  #runOrRest(): void {
    if (this.#wanted && this.#onScreen && !document.hidden && !this.#ended.signal.aborted) this.#run?.start();
    else this.#run?.halt();
  }
}
