/** One comparison. The ratio is how many times faster Bitglider is. */
export interface Row {
  readonly work: string;
  readonly against: string;
  /** Both in cell updates a second. */
  readonly ours: number;
  readonly theirs: number;
  /** Whether sleeping patches were skipped, which is never counted as raw speed. */
  readonly skipping: boolean;
  /** The least ratio that is accepted on llvmpipe. */
  readonly must?: number;
}

export function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function markdownTable(head: readonly string[], body: readonly (readonly string[])[]): string {
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((cells) => cells[column].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** Markdown, which also reads well as plain text. */
export function report(renderer: string, rows: readonly Row[], showTargets = false): string {
  const head = ['Work', 'Bitglider', 'Against', 'Theirs', 'Ratio', ...(showTargets ? ['Must'] : [])];
  const cellsOf = ({ work, against, ours, theirs, must }: Row): string[] => [
    ...[work, figure(ours / 1e9), against, figure(theirs / 1e9), `${figure(ours / theirs)}×`],
    ...(showTargets ? [must ? `${figure(must)}×${ours / theirs < must ? ' MISSED' : ''}` : ''] : []),
  ];
  const section = (title: string, skipping: boolean): string[] => {
    const body = rows.filter((row) => row.skipping === skipping).map(cellsOf);
    return body.length > 0 ? [title, markdownTable(head, body)] : [];
  };
  return [
    `Renderer: ${renderer}`,
    ...section('Raw speed, every cell computed, in billions of cell updates a second:', false),
    ...section('With settled regions skipped, in billions of effective cell updates a second:', true),
  ].join('\n\n');
}
