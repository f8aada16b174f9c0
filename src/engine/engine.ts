import type { Bitmap } from '../life/bitmap.ts';
import type { ProgressOptions } from '../life/progress.ts';
import type { Point, Rect } from '../life/rect.ts';
import type { Conversion, Edit, Opening, Setup, TreeStamp } from './change.ts';

export const ENGINE_CHOICES = ['auto', 'gpu', 'hashlife'] as const;
export type EngineChoice = (typeof ENGINE_CHOICES)[number];
export type EngineName = Exclude<EngineChoice, 'auto'>;

export interface Measurement {
  /** Cells that are not dead, so dying ones too. Past 2⁵³ it is approximate. */
  readonly population: number;
  /** The smallest rectangle around them. */
  readonly bounds?: Rect;
}

/** Generations whose fingerprints differ are different. Those whose fingerprints agree only may be the same. */
export interface Fingerprint {
  readonly bounds?: Rect;
  /** Of the cells within the bounds, wherever those lie. */
  readonly hash: string;
}

/** On the unbounded plane a turn of running asks for no more generations than this. A longer way is a jump. */
export const LONGEST_TURN = 2 ** 18;

/** Hears the populations of some generations in a row. */
export type OnCounted = (first: number, populations: readonly number[]) => void;

export interface AdvanceOptions {
  readonly signal?: AbortSignal;
  /** Called now and then, when the generation has gone up. */
  readonly onAdvanced?: () => void;
  /** Asked after every few generations. Once it is true the engine stops there, short of its goal. */
  readonly isOver?: () => boolean;
  /** With it, every generation that is reached is counted. After an abort or a failure the last ones may be missing. */
  readonly onCounted?: OnCounted;
}

/** How an engine is working just now. */
export interface Effort {
  readonly isHashLife?: boolean;
  /** Stepping is fastest in multiples of this many generations. */
  readonly stride: number;
  /** The cells that a generation covers, or 0 on HashLife, and whether settled ones among them are being skipped. */
  readonly cells: number;
  readonly isSkipping: boolean;
  /** The part of the surface that the GPU holds. */
  readonly window?: Rect;
  /** About the size of a snapshot. */
  readonly bytes: number;
}

/** The cells of one generation, to be looked at. Coordinates are the surface's. */
export interface CellReader {
  readonly setup: Setup;
  measure(signal?: AbortSignal): Promise<Measurement>;
  /** Bitmaps within the area, in reading order. Any two have the same rows or none in common. What is empty may be left out. */
  read(area: Rect, options?: ProgressOptions): AsyncIterable<Bitmap>;
  /**
   * Where the cells are held as a tree: however many there are, unless that is none. With an area, only those in it,
   * counted from its corner. The root's centre lies at (0, 1).
   */
  readonly asTree?: (signal?: AbortSignal, area?: Rect) => Promise<TreeStamp | undefined>;
}

/**
 * Holds the cells of one generation and advances them. It does one thing at a time.
 * Whatever changes the cells happens whole or not at all, unless they are lost meanwhile.
 */
export interface Engine extends CellReader {
  readonly generation: number;
  /** Goes up whenever the cells may have changed. */
  readonly revision: number;
  /** False before `load`, after `unload`, and once its device has been reset. Then only `load` may be called. */
  readonly hasCells: boolean;
  readonly effort: Effort;
  /** Resolves when it can work, with a way to ask whether its device has been reset since. */
  whenReady(signal?: AbortSignal): Promise<() => boolean>;
  /** Without a signal it may reuse its memory. With one it builds the new field beside the old. */
  load(opening: Opening, options?: ProgressOptions): Promise<void>;
  apply(edits: readonly Edit[]): Promise<void>;
  convert(conversion: Conversion): Promise<void>;
  /** An abort or a failure leaves it on an exact generation. */
  advance(generations: number, options?: AdvanceOptions): Promise<void>;
  /** Skips whole periods of a pattern that repeats, and moves it as far as it would have flown. */
  leap(generations: number, flown: Point): Promise<void>;
  /** Takes a fingerprint and advances once, at least one time and at most `count`. */
  fingerprints(count: number, signal?: AbortSignal): Promise<Fingerprint[]>;
  /** Another engine with the same cells. */
  fork(): Promise<Engine>;
  /** Frees the cells. */
  unload(): void;
}

/** A copy of a field that may be taken to any generation. It meets no change that the field has yet to meet. */
export interface Copy {
  readonly engine: Engine;
  goTo(generation: number, signal?: AbortSignal, onCounted?: OnCounted): Promise<void>;
}
