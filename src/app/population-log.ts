import { signal } from '@preact/signals';
import type { OnCounted } from '../engine/engine.ts';

export interface Sample {
  readonly generation: number;
  readonly population: number;
  /** Whether every generation between the sample before and this one was counted too. */
  readonly isJoined?: boolean;
}

const MAX_SAMPLES = 2000;
/** Generations that were counted in a row are kept in pages. Beyond about a million the earliest go. */
const PAGE = { length: 4096, most: 256 };

/** The populations counted during a run: stretches of every generation, and single counts, of which a long run keeps fewer. */
export class PopulationLog {
  /** The single counts, in order of generation. */
  readonly samples = signal<readonly Sample[]>([]);
  /** Goes up when a stretch has changed. */
  readonly revision = signal(0);
  /** By their first generations. What has not been counted is NaN. */
  readonly #pages = new Map<number, Float64Array>();

  add({ generation, population }: Sample): void {
    if (this.#has(generation) || this.#has(generation - 1)) {
      this.addStretch(generation, [population]);
      return;
    }
    const others = this.samples.peek().filter((sample) => sample.generation !== generation);
    const all = [...others, { generation, population }].sort((a, b) => a.generation - b.generation);
    this.samples.value = all.length > MAX_SAMPLES ? thinned(all) : all;
  }

  readonly addStretch: OnCounted = (first, populations) => {
    populations.forEach((population, index) => {
      const at = (first + index) % PAGE.length;
      const page = this.#pages.get(first + index - at) ?? new Float64Array(PAGE.length).fill(NaN);
      this.#pages.set(first + index - at, page);
      page[at] = population;
    });
    while (this.#pages.size > PAGE.most) this.#pages.delete(Math.min(...this.#pages.keys()));
    this.revision.value++;
  };

  forgetFrom(generation: number): void {
    for (const [first, page] of this.#pages) page.fill(NaN, Math.max(0, generation - first));
    this.samples.value = this.samples.peek().filter((sample) => sample.generation < generation);
  }

  /** The first and the last generation, from one to another, that are in no stretch. */
  gapWithin(from: number, to: number): { from: number; to: number } | undefined {
    const gap = { from, to };
    while (gap.from <= to && this.#has(gap.from)) gap.from++;
    while (gap.to > gap.from && this.#has(gap.to)) gap.to--;
    return gap.from <= to ? gap : undefined;
  }

  /** About as many samples as a chart can show. Of each part of a long stretch they are the lowest and the highest. */
  overview(): Sample[] {
    const all: Sample[] = [];
    const length = Math.ceil((this.#pages.size * PAGE.length) / MAX_SAMPLES / 2);
    this.#forEachStretch((first, populations, isJoined) => {
      const ends = new Set([0, populations.length - 1]);
      for (let start = 0; start < populations.length; start += length) {
        let [lowest, highest] = [start, start];
        for (let at = start; at < Math.min(start + length, populations.length); at++) {
          if (populations[at] < populations[lowest]) lowest = at;
          if (populations[at] > populations[highest]) highest = at;
        }
        ends.add(lowest).add(highest);
      }
      for (const at of ends)
        all.push({ generation: first + at, population: populations[at], isJoined: isJoined || at > 0 });
    });
    return this.#withSingleCounts(all);
  }

  toCsv(): string {
    const all: Sample[] = [];
    this.#forEachStretch((first, populations) => {
      for (const [at, population] of populations.entries()) all.push({ generation: first + at, population });
    });
    const rows = this.#withSingleCounts(all).map(({ generation, population }) => `${generation},${population}\n`);
    return `generation,population\n${rows.join('')}`;
  }

  #has(generation: number): boolean {
    const at = generation % PAGE.length;
    return (this.#pages.get(generation - at)?.[at] ?? NaN) >= 0;
  }

  /** A stretch that runs over several pages is visited in parts, of which the later ones are joined. */
  #forEachStretch(visit: (first: number, populations: Float64Array, isJoined: boolean) => void): void {
    for (const [first, page] of this.#pages) {
      for (let start = 0, end = 0; start < page.length; start = ++end) {
        while (page[end] >= 0) end++;
        if (end > start) visit(first + start, page.subarray(start, end), this.#has(first + start - 1));
      }
    }
  }

  #withSingleCounts(samples: Sample[]): Sample[] {
    const single = this.samples.peek().filter(({ generation }) => !this.#has(generation));
    return [...samples, ...single].sort((a, b) => a.generation - b.generation);
  }
}

function thinned(samples: Sample[]): Sample[] {
  const spacing = (2 * (samples[samples.length - 1].generation - samples[0].generation)) / MAX_SAMPLES;
  let due = -Infinity;
  return samples.filter(({ generation }, index) => {
    if (generation < due && index < samples.length - 1) return false;
    due = generation + spacing;
    return true;
  });
}

/** The generations and the populations, with a null wherever some generations between two were not counted. */
export function withGaps(samples: readonly Sample[]): [number[], (number | null)[]] {
  const points = samples.flatMap((sample, index) => {
    const isGap = index > 0 && !sample.isJoined && samples[index - 1].generation + 1 < sample.generation;
    return isGap ? [{ generation: sample.generation - 1, population: null }, sample] : [sample];
  });
  return [points.map(({ generation }) => generation), points.map(({ population }) => population)];
}
