import { LifeError } from '../life/error.ts';
import type { Rect } from '../life/rect.ts';
import type { Device, Uniforms } from './gl/device.ts';
import type { Target } from './gl/target.ts';
import { bytesOf, formatBytes, type Layout, largestSide, STAGGER } from './layout.ts';
import { Sheet } from './sheet.ts';
import type { Mark } from './sleep/patches.ts';
import { Sleep } from './sleep/sleep.ts';

/** A context that is lost while this much is being allocated is taken to have been lost for that. */
const LARGE_BYTES = 2 ** 23;

/** A finite field on the GPU: the old and the new generation. A pass reads one and writes the other, then they swap. */
export class Field {
  /** Holds the cells as they are now. */
  old: Sheet;
  next: Sheet;
  generation = 0;
  /** Goes up whenever the cells may have changed. */
  revision = 0;
  /** How many more generations the ghost cells are good for. */
  ghostsLeft = 0;
  #disposed = false;
  readonly #epoch: number;
  readonly sleep: Sleep;
  /** For each texture, what was measured in each block of it, and when. */
  readonly tallies = new Map<Sheet, { target: Target; mark: Mark }>();
  /** For a kernel that needs more than the two textures. */
  readonly scratch: Target[] = [];
  readonly cells: Rect;
  readonly tiles: Rect;

  /** An empty field. */
  static async create(device: Device, layout: Layout): Promise<Field> {
    const bytes = bytesOf(layout);
    const others = device.fieldBytes;
    if (!device.hasRoomFor(bytes)) throw outOfMemory(device, layout);
    device.checkHolds();
    const { epoch } = device;
    let field: Field | undefined;
    try {
      field = new Field(device, layout);
      const held = await Promise.all([field.old.holdsData(), field.next.holdsData()]);
      if (held.includes(false)) throw outOfMemory(device, layout);
      return field;
    } catch (error) {
      // Real drivers lose the context when memory runs out.
      const ranOut = !device.holds(epoch) && bytes >= LARGE_BYTES;
      if (ranOut) device.safeFieldBytes = others + bytes / 2;
      field?.dispose();
      throw ranOut ? outOfMemory(device, layout) : error;
    }
  }

  private constructor(
    readonly device: Device,
    readonly layout: Layout,
  ) {
    this.#epoch = device.epoch;
    device.fieldBytes += bytesOf(layout);
    this.old = new Sheet(device, layout, 0);
    this.next = new Sheet(device, layout, STAGGER);
    this.sleep = new Sleep(device, layout);
    this.cells = { x: 0, y: 0, width: layout.surface.width, height: layout.surface.height };
    this.tiles = { x: 0, y: 0, ...layout.tiles };
  }

  /** False once it is disposed of, or gone with a lost context. */
  get exists(): boolean {
    return !this.#disposed && this.device.holds(this.#epoch);
  }

  checkExists(): void {
    this.device.checkHolds(this.#epoch);
    if (this.#disposed) throw new LifeError('disposed', 'This field has been disposed of.');
  }

  /** Called when a pass has written the whole of the next texture. */
  swap(generations: number): void {
    [this.old, this.next] = [this.next, this.old];
    this.generation += generations;
    this.ghostsLeft -= generations;
    this.revision++;
  }

  /** Called when the cells are known to be the same again after some generations. */
  lap(generations: number): void {
    this.generation += generations;
    this.sleep.schedule.lap(generations);
    this.revision++;
  }

  /** Called when the cells, or the rule that they follow, change other than by stepping: in some tiles, or anywhere. */
  disturb(tiles?: Rect): void {
    this.ghostsLeft = 0;
    if (tiles) this.sleep.wake(tiles);
    else this.sleep.wakeAll();
    this.revision++;
  }

  /** Where cell (0, 0) lies in the old texture. */
  get origin(): [number, number] {
    return [this.layout.origin.x - this.old.stagger, this.layout.origin.y];
  }

  /** What `shaders/cells.glsl` needs to read this field. */
  uniforms(): Uniforms {
    return {
      u_cells: this.old.texture,
      u_origin: this.origin,
      u_size: [this.cells.width, this.cells.height],
      u_columns: this.tiles.width,
      u_planes: this.layout.planes,
    };
  }

  dispose(): void {
    if (!this.exists) return;
    this.#disposed = true;
    this.device.fieldBytes -= bytesOf(this.layout);
    this.old.dispose();
    this.next.dispose();
    this.sleep.patches.dispose();
    for (const { target } of this.tallies.values()) target.dispose();
    for (const target of this.scratch) target.dispose();
  }
}

/** The limit is never sought by failing again, since a browser punishes that. */
function outOfMemory({ maxTextureSize }: Device, layout: Layout): LifeError {
  const { width, height } = layout.surface;
  const side = largestSide(layout, { maxTextureSize, memoryBudget: bytesOf(layout) / 4 });
  const cause = `The GPU could not find ${formatBytes(bytesOf(layout))} for a ${width}×${height} field.`;
  return new LifeError('too-large', `${cause} One of ${side}×${side} needs a quarter of that, and should fit.`);
}
