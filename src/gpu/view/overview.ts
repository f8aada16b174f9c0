import overviewSource from '../../../shaders/overview.frag.glsl?raw';
import type { Field } from '../field.ts';
import { shader } from '../gl/shader.ts';
import { Slicer, type Work } from '../gl/slices.ts';
import { Target } from '../gl/target.ts';

export const OVERVIEW_BLOCK = 32;
const TILES_PER_BLOCK = 2;
const OVERVIEW = shader(overviewSource);

/** A field's population block by block. Far views are drawn from it, and so cost by the screen and not by the field. */
export class Overview {
  /** The revision of the field at which the last whole refresh began. */
  revision = -1;
  readonly target: Target;
  readonly #slicer: Slicer;
  #disposed = false;

  constructor(readonly field: Field) {
    const [width, height] = [field.cells.width, field.cells.height].map((side) => Math.ceil(side / OVERVIEW_BLOCK));
    this.target = new Target(field.device, 'R16UI', { width, height });
    this.#slicer = Slicer.beside(field.device);
  }

  /** Runs beside stepping, so while the field runs its bands may be a few generations apart. */
  async refresh(): Promise<void> {
    const { revision } = this.field;
    await this.#slicer.run(this.field.device, this.#count());
    this.revision = revision;
  }

  dispose(): void {
    this.#disposed = true;
    this.target.dispose();
  }

  *#count(): Work {
    const cost = TILES_PER_BLOCK * this.field.layout.planes;
    for (const band of this.#slicer.bands(this.target, cost)) {
      if (this.#disposed || !this.field.exists) return;
      this.target.draw(OVERVIEW, this.field.uniforms(), band);
      yield band.width * band.height * cost;
    }
  }
}
