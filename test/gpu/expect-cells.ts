const RADIUS = 6;

/** Fails with the first cell that differs, and a picture of both grids around it. */
export function expectSameCells(actual: Uint8Array, expected: Uint8Array, width: number) {
  if (actual.length !== expected.length) throw new Error(`Got ${actual.length} cells, not ${expected.length}.`);
  const index = actual.findIndex((state, at) => state !== expected[at]);
  if (index < 0) return;
  const [x, y] = [index % width, Math.floor(index / width)];
  const row = (cells: Uint8Array, at: number) =>
    [...cells.subarray(at * width, (at + 1) * width).subarray(Math.max(0, x - RADIUS), x + RADIUS + 1)]
      .map((state) => '.O'[state] ?? (state % 36).toString(36))
      .join('');
  const lines = [`Cell (${x}, ${y}) is ${actual[index]}, not ${expected[index]}. Got, then expected:`];
  for (let at = Math.max(0, y - RADIUS); at <= y + RADIUS && at * width < actual.length; at++) {
    lines.push(`${row(actual, at)}   ${row(expected, at)}`);
  }
  throw new Error(lines.join('\n'));
}
