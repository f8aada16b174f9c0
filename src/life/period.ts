/** The most generations that are searched. Each one's fingerprint is kept, which is what finds the very first repeat. */
export const MAX_SEARCH = 1_000_000;

/** From generation `since` on, the pattern is the same every `period` generations, moved by (dx, dy). */
export interface Period {
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
  readonly since: number;
}

export interface Cycle extends Period {
  /** Whether what repeats is an empty field. */
  readonly diedOut: boolean;
}

/** A gun, or a puffer if it moves: its working part is the same every `period` generations, and leaves ever more behind. */
export interface Growth extends Omit<Period, 'since'> {
  readonly sendsShips: boolean;
}
