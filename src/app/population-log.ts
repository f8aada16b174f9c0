import { signal } from '@preact/signals';

export interface Sample {
  readonly generation: number;
  readonly population: number;
}

const MAX_SAMPLES = 2000;

/** The populations counted during a run, in order of generation. A long run keeps fewer of its early ones. */
export class PopulationLog {
  readonly samples = signal<readonly Sample[]>([]);

  add({ generation, population }: Sample): void {
    const others = this.samples.peek().filter((sample) => sample.generation !== generation);
    const all = [...others, { generation, population }].sort((a, b) => a.generation - b.generation);
    this.samples.value = all.length > MAX_SAMPLES ? thinned(all) : all;
  }

  forgetFrom(generation: number): void {
    this.samples.value = this.samples.peek().filter((sample) => sample.generation < generation);
  }

  toCsv(): string {
    return `generation,population\n${this.samples
      .peek()
      .map((sample) => `${sample.generation},${sample.population}\n`)
      .join('')}`;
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
    const isGap = index > 0 && samples[index - 1].generation + 1 < sample.generation;
    return isGap ? [{ generation: sample.generation - 1, population: null }, sample] : [sample];
  });
  return [points.map(({ generation }) => generation), points.map(({ population }) => population)];
}
