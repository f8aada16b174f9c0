import { effect, signal } from '@preact/signals';
import { framePattern } from '../../board/framing.ts';
import { sceneOf } from '../../board/scene.ts';
import type { Lesson } from '../../editor/lessons.ts';
import { Stroke, unit } from '../../editor/stroke.ts';
import type { Point } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import { withAnySignal } from '../../run/abort.ts';
import type { Opening } from '../../engine/change.ts';
import { goTo } from '../../run/travel.ts';
import { notify } from '../notices.ts';
import type { Session } from '../session.ts';
import { Clipboard } from './clipboard.ts';
import { Selection } from './selection.ts';

export type Tool = 'draw' | 'erase' | 'select' | 'pan';
export type DialogName =
  'menu' | 'help' | 'field' | 'soup' | 'jump' | 'library' | 'save' | 'paste' | 'info' | 'recent' | 'benchmark';

export const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 240, 500, 1000, 5000, Infinity];
/** CSS pixels a cell, at which a number and a sign in it can be read. */
const EXPLAINING_ZOOM = 32;

/** What the studio adds to a session: tools, cursors and dialogs, and the actions that several controls share. */
export class Studio {
  readonly tool = signal<Tool>('draw');
  readonly dialog = signal<DialogName | undefined>(undefined);
  readonly explaining = signal(false);
  /** The cell under the pointer, and the keyboard's cell cursor. */
  readonly pointed = signal<Point | undefined>(undefined);
  readonly cursor = signal<Point | undefined>(undefined);
  /** The lesson on show. Without one, the panel speaks of the empty board. */
  readonly lesson = signal<Lesson | undefined>(undefined);
  readonly clipboard = new Clipboard();
  readonly selection: Selection;
  readonly #lessons = new WeakMap<object, Lesson | undefined>();
  #staging = 0;
  #destination: number | undefined;
  #journey: AbortController | undefined;

  constructor(readonly session: Session) {
    this.selection = new Selection(session, this.clipboard);
    // Undo can bring back an earlier lesson's field, and its text must come with it.
    session.board.addEventListener('frame', () => {
      if (this.#staging === 0 && this.#lessons.has(session.opening))
        this.lesson.value = this.#lessons.get(session.opening);
    });
    // A selection made on one field means nothing on another.
    let { surface } = session.simulation.world;
    effect(() => {
      if (session.setup.value?.surface === surface && session.face.value === 'studio') return;
      surface = session.simulation.world.surface;
      this.selection.area.value = this.selection.floating.value = this.cursor.value = undefined;
    });
  }

  /** The cell in the middle of what the controls leave in view. */
  get middle(): Point {
    const { camera } = this.session.board;
    return camera.cellAt(camera.middle);
  }

  /** Where something pasted first appears. */
  get focus(): Point {
    return this.cursor.peek() ?? this.pointed.peek() ?? this.middle;
  }

  async paste(): Promise<void> {
    const text = await this.clipboard.read().catch(() => '');
    if (text === undefined) this.dialog.value = 'paste';
    else if (text) await this.selection.paste(text, this.focus);
    else notify({ kind: 'info', text: 'There is nothing to paste.' });
  }

  /** As in Golly, the pen erases if it starts on a live cell, unless the field is running. */
  stroke(from: Point, erases = false): Stroke {
    const { session } = this;
    const gesture = {};
    const field = extentOf(session.simulation.world.surface);
    const stroke = new Stroke(field, erases || (session.running.peek() ? false : undefined), (making) =>
      session.change(making, gesture),
    );
    stroke.to(from);
    return stroke;
  }

  /** Goes to a generation, in place of wherever it was going. */
  async travel(generation: number): Promise<void> {
    const journey = new AbortController();
    this.#journey?.abort();
    this.#journey = journey;
    this.#destination = Math.max(generation, this.session.first.peek());
    const destination = this.#destination;
    this.session.halt();
    await this.session.act(
      `Going to generation ${destination.toLocaleString('en')}`,
      (simulation, { signal, onProgress }) =>
        withAnySignal([signal, journey.signal], (stop) =>
          goTo(simulation, destination, { signal: stop, onProgress }),
        ).catch((error) => {
          if (!journey.signal.aborted) throw error;
        }),
    );
    if (this.#journey === journey) this.#destination = undefined;
  }

  /** Counts from where the field is going, so that quick presses all count. */
  stepBy(generations: number): Promise<void> {
    return this.travel((this.#destination ?? this.session.simulation.generation) + generations);
  }

  changeSpeed(direction: 1 | -1): void {
    const { speed } = this.session;
    const next =
      direction > 0 ? SPEEDS.find((each) => each > speed.peek()) : SPEEDS.findLast((each) => each < speed.peek());
    speed.value = next ?? speed.peek();
  }

  /** To the next power of two, at which cells are whole pixels. */
  zoom(direction: 1 | -1): void {
    const { board } = this.session;
    const { goal } = board.camera;
    const level = Math.log2(goal.zoom) + direction * 0.25;
    board.camera.zoomBy(2 ** (direction > 0 ? Math.ceil(level) : Math.floor(level)) / goal.zoom);
    board.redraw();
  }

  fit(): Promise<boolean> {
    return this.session.act('Measuring', async (simulation, { signal }) => {
      this.session.frame(framePattern((await simulation.measure(signal)).bounds, simulation.world.surface));
    });
  }

  toggleExplaining(): void {
    const { session } = this;
    this.explaining.value = !this.explaining.peek();
    if (!this.explaining.peek() || session.board.camera.goal.zoom >= EXPLAINING_ZOOM / 2) return;
    const bounds = session.count.peek()?.bounds;
    const isSmall = bounds && Math.max(bounds.width, bounds.height) <= 24;
    session.frame({ area: isSmall ? bounds : unit(this.middle), zoom: EXPLAINING_ZOOM });
  }

  /** Opens a field that is not the user's own work. Undo brings theirs back. */
  stage(opening: Opening, lesson: Lesson | undefined): Promise<boolean> {
    this.#lessons.set(opening, lesson);
    this.lesson.value = lesson;
    this.session.halt();
    this.#staging++;
    return this.session
      .revise('Opening', (simulation, options) => simulation.change(opening, options))
      .finally(() => this.#staging--);
  }

  async openTeachingBoard(): Promise<void> {
    const { session } = this;
    const { opening, framing, speed } = sceneOf({ scene: 'learn' }, { ...session.board.camera.screen, ratio: 1 });
    if (!(await this.stage(opening, undefined))) return;
    session.theme.value = 'paper';
    session.panel.value = 'learn';
    session.speed.value = speed;
    this.tool.value = 'draw';
    session.frame(framing, { glide: false });
  }
}
