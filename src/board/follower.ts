import { padded, type Rect, union } from '../life/rect.ts';
import type { Surface } from '../life/surface.ts';
import { type Camera, FOLLOWING_GLIDE_MS } from './camera.ts';
import { framePattern } from './framing.ts';

/** The view takes in this many of the latest bounds, so that it does not breathe with an oscillator. */
const REMEMBERED = 10;
const LEAD_KEPT = 0.95;

/** Keeps a pattern in view, for as long as the camera's framing says that it follows. */
export class Follower {
  #recent: Rect[] = [];
  /** Room for where the pattern will have got to before the camera has caught up. */
  #lead = 0;
  #seenAt = 0;

  constructor(readonly camera: Camera) {}

  /** To be told each time the pattern has been measured. False if it is not being followed. */
  see(bounds: Rect | undefined, surface: Surface, isRunning: boolean, time = performance.now()): boolean {
    const follows = this.camera.framing?.follows;
    if (!follows || !isRunning) [this.#recent, this.#lead] = [[], 0];
    if (!follows || !bounds) return false;
    const before = this.#recent.reduce(union, this.#recent[0] ?? bounds);
    const now = union(before, bounds);
    const moved = Math.max(now.width - before.width, now.height - before.height);
    this.#lead = Math.max(
      this.#lead * LEAD_KEPT,
      moved * (1.5 + FOLLOWING_GLIDE_MS / Math.max(time - this.#seenAt, 1)),
    );
    this.#recent = [...this.#recent, bounds].slice(-REMEMBERED);
    this.#seenAt = time;
    this.camera.frame({ ...framePattern(padded(now, this.#lead), surface), follows });
    return true;
  }
}
