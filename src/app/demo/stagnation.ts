const WINDOW = 40;
/** Blinkers, pulsars and gliders between them give a field only so many different populations. */
const MOST_VALUES = 8;

/** Whether the latest populations are those of ash, with or without a few gliders circling in it. */
export function isStagnant(populations: readonly number[]): boolean {
  return populations.length >= WINDOW && new Set(populations.slice(-WINDOW)).size <= MOST_VALUES;
}
