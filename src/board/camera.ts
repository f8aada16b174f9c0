import type { View } from '../engine/picture.ts';
import { clamp } from '../life/clamp.ts';
import type { Point, Rect, Size } from '../life/rect.ts';

/** The point of the surface at the middle of the screen, and the CSS pixels that a cell takes. */
export interface Pose extends Point {
  readonly zoom: number;
}

/** How much of each side of the screen the controls cover, in CSS pixels. */
export interface Insets {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A pose that is worked out again whenever the screen changes: an area in the middle, as large as fits or as stated. */
export interface Framing {
  readonly area: Rect;
  readonly zoom?: number;
  readonly maxZoom?: number;
  /** Zooms in until the area fills the screen, but no further than this. */
  readonly coversUpTo?: number;
  /** Whether a `Follower` goes on moving it, to keep the pattern in view. */
  readonly follows?: boolean;
}

export const NO_INSETS: Insets = { left: 0, top: 0, right: 0, bottom: 0 };
const MAX_ZOOM = 128;
/** On the unbounded plane a pattern can be as wide as coordinates go. */
const MIN_ZOOM = { usual: 2 ** -10, unbounded: 2 ** -46 };
const GLIDE_MS = 70;
export const FOLLOWING_GLIDE_MS = 400;

/** Maps between cells and the screen. Everything is a double, so it is exact at any corner of any field. */
export class Camera {
  /** In CSS pixels. */
  screen: Size = { width: 1, height: 1 };
  /** Device pixels a CSS pixel. */
  ratio = 1;
  insets = NO_INSETS;
  /** The surface's size, which keeps the field from being dragged out of sight. */
  limits: Size = { width: Infinity, height: Infinity };
  pose: Pose = { x: 0, y: 0, zoom: 1 };
  /** While a tool is being dragged over the field, a glide waits. */
  isHeld = false;
  #goal: Pose = this.pose;
  #framing: Framing | undefined;

  /** There is none once the user has moved the camera. */
  get framing(): Framing | undefined {
    return this.#framing;
  }

  frame(framing: Framing): void {
    this.#framing = framing;
    this.reframe();
  }

  /** Follows a change of the screen or of the insets. */
  reframe(): void {
    if (!this.#framing) return;
    const { area, zoom: stated, maxZoom = MAX_ZOOM, coversUpTo = 0 } = this.#framing;
    const { left, top, right, bottom } = this.insets;
    // As a phone is turned, the insets are for a moment those of the other way up.
    const room = (side: number, covered: number): number => Math.max(side - covered, side / 4);
    const free = { width: room(this.screen.width, left + right), height: room(this.screen.height, top + bottom) };
    const shares = [free.width / area.width, free.height / area.height];
    const zoom = stated ?? clamp(clamp(coversUpTo, Math.min(...shares), Math.max(...shares)), this.#minZoom, maxZoom);
    this.#goal = {
      x: area.x + area.width / 2 + (right - left) / 2 / zoom,
      y: area.y + area.height / 2 + (bottom - top) / 2 / zoom,
      zoom,
    };
  }

  moveTo({ x, y, zoom }: Pose): void {
    const { width, height } = this.limits;
    this.#framing = undefined;
    this.#goal = {
      x: width === Infinity ? x : clamp(x, 0, width),
      y: height === Infinity ? y : clamp(y, 0, height),
      zoom: clamp(zoom, this.#minZoom, MAX_ZOOM),
    };
  }

  /** Drags the field by some CSS pixels. */
  pan(by: Point): void {
    const { x, y, zoom } = this.#goal;
    this.moveTo({ x: x - by.x / zoom, y: y - by.y / zoom, zoom });
  }

  /** Keeps what is at a point of the screen there. */
  zoomBy(factor: number, about = this.middle): void {
    const { x, y, zoom: before } = this.#goal;
    const whole = Math.min(this.screen.width / this.limits.width, this.screen.height / this.limits.height);
    const zoom = clamp(before * factor, Math.min(before, Math.max(Math.min(whole / 2, 1), this.#minZoom)), MAX_ZOOM);
    const drift = 1 / before - 1 / zoom;
    this.moveTo({
      x: x + (about.x - this.screen.width / 2) * drift,
      y: y + (about.y - this.screen.height / 2) * drift,
      zoom,
    });
  }

  get #minZoom(): number {
    return Math.min(this.limits.width, this.limits.height) < Infinity ? MIN_ZOOM.usual : MIN_ZOOM.unbounded;
  }

  /** Where a glide is heading. */
  get goal(): Pose {
    return this.#goal;
  }

  /** The middle of what the controls leave in view, in CSS pixels. */
  get middle(): Point {
    const { screen, insets } = this;
    return { x: (screen.width + insets.left - insets.right) / 2, y: (screen.height + insets.top - insets.bottom) / 2 };
  }

  /** Ends a glide at once. */
  arrive(): void {
    this.pose = this.#goal;
  }

  get gliding(): boolean {
    return this.pose !== this.#goal;
  }

  glide(milliseconds: number): void {
    const [from, to] = [this.pose, this.#goal];
    const share = 1 - Math.exp(-milliseconds / (this.#framing?.follows ? FOLLOWING_GLIDE_MS : GLIDE_MS));
    const toward = (a: number, b: number): number => a + (b - a) * share;
    // The span of the view changes in step with its centre, which holds the point under the pointer still.
    this.pose = { x: toward(from.x, to.x), y: toward(from.y, to.y), zoom: 1 / toward(1 / from.zoom, 1 / to.zoom) };
    const pixelsLeft = Math.hypot(from.x - to.x, from.y - to.y) * to.zoom + Math.abs(from.zoom / to.zoom - 1) * 500;
    if (pixelsLeft < 1) this.arrive();
  }

  /** In device pixels and the surface's coordinates. Cell 0 begins on a whole pixel, so whole scales never blend. */
  get view(): View {
    const exact = this.pose.zoom * this.ratio;
    const scale = Math.abs(exact - Math.round(exact)) < 1e-6 * Math.min(exact, 1) ? Math.round(exact) : exact;
    const [width, height] = [this.screen.width, this.screen.height].map((side) => Math.round(side * this.ratio));
    const corner = (centre: number, side: number): number => Math.round(centre * scale - side / 2) / scale;
    return { x: corner(this.pose.x, width), y: corner(this.pose.y, height), width, height, scale };
  }

  /** The cells that are wholly or partly on the screen. */
  get visible(): Rect {
    const { x, y, width, height, scale } = this.view;
    const [left, top] = [Math.floor(x), Math.floor(y)];
    return { x: left, y: top, width: Math.ceil(x + width / scale) - left, height: Math.ceil(y + height / scale) - top };
  }

  cellAt(point: Point): Point {
    const { x, y, scale } = this.view;
    // The middle of the pixel, so that rounding cannot tip a pointer on a cell's first pixel into the cell before.
    const along = (corner: number, at: number): number =>
      Math.floor(corner + (Math.floor(at * this.ratio) + 0.5) / scale);
    return { x: along(x, point.x), y: along(y, point.y) };
  }

  /** Where some cells are on the screen, in CSS pixels. */
  toScreen(cells: Rect): Rect {
    const { x, y, scale } = this.view;
    const zoom = scale / this.ratio;
    return { x: (cells.x - x) * zoom, y: (cells.y - y) * zoom, width: cells.width * zoom, height: cells.height * zoom };
  }
}
