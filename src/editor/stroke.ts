import { Cells } from '../life/cells.ts';
import { contains, type Point, type Rect, union } from '../life/rect.ts';
import type { Edit } from '../sim/change.ts';

/** Every cell from one to another, with no gap between them. */
export function line(from: Point, to: Point): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  return Array.from({ length: steps + 1 }, (_, at) => ({
    x: from.x + Math.round((dx * at) / steps),
    y: from.y + Math.round((dy * at) / steps),
  }));
}

/** One press of the pen or the eraser. It sets or clears, and never toggles, so going back over it does no harm. */
export class Stroke {
  /** Resolves when every cell so far is on the field. */
  drawn: Promise<void> = Promise.resolve();
  #last: Point | undefined;
  #pending: Point[] = [];

  /** Cells outside `field` are passed over. Those that arrive while an edit is under way go together in the next. */
  constructor(
    readonly field: Rect,
    readonly erases: Promise<boolean>,
    readonly send: (edit: Edit) => Promise<unknown>,
  ) {}

  to(cell: Point): void {
    const fresh = this.#last ? line(this.#last, cell).slice(1) : [cell];
    const moved = this.#last?.x !== cell.x || this.#last.y !== cell.y;
    this.#last = cell;
    if (!moved) return;
    this.#pending = this.#pending.concat(fresh.filter((point) => contains(this.field, unit(point))));
    this.drawn = this.drawn.then(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const erase = await this.erases;
    const points = this.#pending.splice(0);
    if (points.length === 0) return;
    const { x, y } = points.map(unit).reduce(union);
    const cells = new Cells();
    for (const point of points) cells.setRun(point.x - x, point.y - y, 1, 1);
    await this.send({ kind: 'stamp', cells, position: { x, y }, erase });
  }
}

export function unit({ x, y }: Point): Rect {
  return { x, y, width: 1, height: 1 };
}
