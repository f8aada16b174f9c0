import { ReferenceLife } from '../../src/reference/life.ts';

type Alteration = (before: ReferenceLife) => ReferenceLife;

/** What history means, in the plainest way: a list of changes, replayed from the start on the CPU for every answer. */
export class Model {
  entries: { generation: number; alter: Alteration; opensAt?: number; displaced?: Model['entries'] }[];
  setAside: { at: number; entries: Model['entries'] }[] = [];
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
    const displaced = this.entries.slice(this.applied, this.live);
    this.entries.splice(this.applied, Infinity, { generation: this.generation, alter, opensAt, displaced });
    this.setAside = [];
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
    const { generation, displaced = [] } = this.entries[this.live];
    this.generation = generation;
    if (displaced.length === 0) return;
    this.setAside.push({ at: this.live, entries: this.entries.splice(this.live, Infinity, ...displaced) });
    this.live = this.entries.length;
  }

  redo() {
    if (this.live === this.entries.length && this.setAside.length > 0) {
      const { at, entries } = this.setAside.pop();
      this.entries.splice(at, Infinity, ...entries);
      this.live = at;
    }
    if (this.live === this.entries.length) return;
    this.generation = this.entries[this.live].generation;
    this.applied = ++this.live;
  }

  reset() {
    this.goTo(this.firstGeneration);
    this.live = this.applied;
  }

  /** What is left after a reload: the present run, with what can be redone in it. */
  keepOnlyRun() {
    const start = this.#openingBefore(this.live);
    const end = this.entries.findIndex(({ opensAt }, index) => index >= this.live && opensAt !== undefined);
    this.entries = this.entries.slice(start, end < 0 ? undefined : end).map((entry) => ({ ...entry, displaced: [] }));
    this.setAside = [];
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
