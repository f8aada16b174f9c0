import { ReferenceLife } from '../../src/reference/engine.ts';

type Alteration = (before: ReferenceLife) => ReferenceLife;

/** What history means, in the plainest way: a list of changes, replayed from the start on the CPU for every answer. */
export class Model {
  entries: { generation: number; alter: Alteration; opensAt?: number }[];
  live = 1;
  applied = 1;
  generation = 0;

  constructor(first: Alteration) {
    this.entries = [{ generation: 0, alter: first, opensAt: 0 }];
  }

  get state() {
    const start = this.#openingBefore(this.applied);
    let life = this.entries[start].alter(undefined);
    for (const { generation, alter } of this.entries.slice(start + 1, this.applied))
      life = alter(life.step(generation - life.generation));
    return life.step(this.generation - life.generation);
  }

  get firstGeneration() {
    return this.entries[this.#openingBefore(this.live)].opensAt;
  }

  change(alter: Alteration, opensAt?: number) {
    this.entries.splice(this.applied, Infinity, { generation: this.generation, alter, opensAt });
    this.live = ++this.applied;
  }

  goTo(generation: number) {
    const start = this.#openingBefore(this.live);
    this.applied =
      start + 1 + this.entries.slice(start + 1, this.live).filter((entry) => entry.generation <= generation).length;
    this.generation = generation;
  }

  undo() {
    if (this.live === 1) return;
    this.applied = --this.live;
    this.generation = this.entries[this.live].generation;
  }

  redo() {
    if (this.live === this.entries.length) return;
    this.generation = this.entries[this.live].generation;
    this.applied = ++this.live;
  }

  reset() {
    this.goTo(this.firstGeneration);
    this.live = this.applied;
  }

  /** What is left after a reload: the present run, with nothing to redo. */
  keepOnlyRun() {
    const start = this.#openingBefore(this.live);
    this.entries = this.entries.slice(start, this.live);
    this.live -= start;
    this.applied -= start;
  }

  #openingBefore(count: number) {
    return this.entries.findLastIndex(({ opensAt }, index) => index < count && opensAt !== undefined);
  }
}

export function rebuilt(
  life: ReferenceLife,
  stateAt: (x: number, y: number, old: (x: number, y: number) => number) => number,
  { surface = life.surface, rule = life.rule } = {},
) {
  const { width, height } = life.surface;
  const old = (x: number, y: number) => (x >= 0 && x < width && y >= 0 && y < height ? life.cells[y * width + x] : 0);
  return new ReferenceLife(surface, rule, life.generation).fill((x, y) => stateAt(x, y, old));
}
