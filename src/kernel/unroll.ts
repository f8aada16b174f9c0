import { Circuit, type Gate, type Signal } from './circuit.ts';
import type { RuleProgram } from './program.ts';

const BAND_ROWS = 8;

export interface Unrolling {
  /** How many bands of 8 rows a fragment writes: one a render target. */
  readonly targets: number;
  /** The most generations that a pass can advance, from 1 to 8. A fragment carries this many rows of margin. */
  readonly reach: number;
  readonly walled: boolean;
}

/**
 * The generated parts of `step.frag.glsl`, by the names under which it includes them.
 * Each row of the window is a variable of its own, since drivers keep arrays in memory.
 */
export function unroll(program: RuleProgram, { targets, reach, walled }: Unrolling): Record<string, string> {
  const rows = range(-reach, targets * BAND_ROWS + reach);
  const inner = rows.slice(1, -1);
  const planes = range(0, program.planes);
  const name = (y: number, plane: number): string => `row${y + reach}_${plane}`;
  const wall = (y: number): string => `inside${y + reach}`;

  const loads = rows.flatMap((y) =>
    planes.map((plane) => {
      const band = Math.floor(y / BAND_ROWS);
      const taps = `left${band + 1}_${plane}, right${band + 1}_${plane}`;
      const load = `uint ${name(y, plane)} = windowRow(${taps}, ${y - band * BAND_ROWS});`;
      if (y !== rows[0] && y !== band * BAND_ROWS) return load;
      const tap = (side: string, column: number): string =>
        `uvec4 ${side}${band + 1}_${plane} = tap(${column}, ${band}, ${plane});`;
      return `${tap('left', 0)} ${tap('right', 1)}\n${load}`;
    }),
  );
  const walls = walled ? inner.map((y) => `uint ${wall(y)} = insideWalls(${y});`) : [];

  const circuit = new Circuit();
  const row = (y: number): Signal[] => planes.map((plane) => circuit.input(name(y, plane)));
  const results = inner.flatMap((y) =>
    program.next(circuit, row(y - 1), row(y), row(y + 1)).map((signal, plane) => ({ y, plane, signal })),
  );
  const operand = (signal: Signal): string => {
    const gate = circuit.gates[signal];
    return gate.op === 'input' ? gate.name : `g${signal}`;
  };
  // One gate a statement: drivers refuse long expressions. No row is overwritten until every result is known.
  const generation = [
    ...circuit
      .gatesFor(results.map(({ signal }) => signal))
      .map((signal) => `uint g${signal} = ${expression(circuit.gates[signal], operand)};`),
    ...results.map(({ y, plane, signal }) => `uint next_${name(y, plane)} = ${operand(signal)};`),
    ...results.map(({ y, plane }) => {
      const next = `next_${name(y, plane)}`;
      return `${name(y, plane)} = ${walled ? `confine(${next}, ${wall(y)})` : next};`;
    }),
  ];

  const stores = range(0, targets).map((band) => {
    const half = (top: number, plane: number): string => `uvec4(${range(top, top + 4).map((y) => name(y, plane))})`;
    const packed = planes.map((plane) => `packBand(${half(band * 8, plane)}, ${half(band * 8 + 4, plane)})`);
    return `bands[${band}] = ${packed.reduce((rest, band, plane) => `u_plane == ${plane} ? ${band} : ${rest}`)};`;
  });

  return {
    'load-window': [...loads, ...walls].join('\n'),
    'one-generation': generation.join('\n'),
    'store-bands': stores.join('\n'),
  };
}

function expression(gate: Gate, operand: (signal: Signal) => string): string {
  switch (gate.op) {
    case 'input':
      return gate.name;
    case 'not':
      return `~${operand(gate.a)}`;
    case 'west':
      return `${operand(gate.a)} << 1`;
    case 'east':
      return `${operand(gate.a)} >> 1`;
    default:
      return `${operand(gate.a)} ${{ and: '& ', or: '| ', xor: '^ ', andNot: '& ~' }[gate.op]}${operand(gate.b)}`;
  }
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, index) => from + index);
}
