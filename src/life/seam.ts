/** Cells with fewer empty columns than this between them affect one another. */
const APART = 2;

/** Whether a pattern that covers some columns of a ring may have cells that touch across its seam. */
export function reachesAcross(covered: number, length: number): boolean {
  return length - covered < APART;
}

/**
 * The shortest stretch of a ring that holds some places: all but the widest gap between them.
 * It runs on past `length` if it lies across the seam.
 */
export function stretchAround(places: readonly number[], length: number): { start: number; size: number } {
  const sorted = [...new Set(places)].sort((a, b) => a - b);
  const stretches = sorted.map((start, index) => ({
    start,
    size: (index === 0 ? sorted[sorted.length - 1] : sorted[index - 1] + length) - start + 1,
  }));
  return stretches.reduce((best, stretch) => (stretch.size < best.size ? stretch : best));
}
