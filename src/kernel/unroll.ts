import { Circuit, type Gate, type Signal } from './circuit.ts';
import type { RuleProgram } from './program.ts';

const BAND_ROWS = 8;

/** The shape of a kernel. */
export interface Variant {
  /** How many bands of 8 rows a fragment writes: one a render target. */
  readonly targets: number;
  /** The most generations that a pass can advance, from 1 to 8. A fragment carries this many rows of margin. */
  readonly reach: number;
  /** Holds the gates of one row and loops over the rows, which is slow but small. It needs a reach of 1. */
  readonly rolled?: boolean;
}

export interface Unrolling extends Variant {
  readonly walled: boolean;
}

/** The generated parts of `step.frag.glsl`. */
export interface Unrolled {
  /** By the names under which the shader includes them. */
  readonly parts: Record<string, string>;
  readonly loopsPerGeneration: number;
}

/** Each row of the window is a variable of its own, since drivers keep arrays in memory. */
export function unroll(program: RuleProgram, { targets, reach, rolled, walled }: Unrolling): Unrolled {
  const rows = range(-reach, targets * BAND_ROWS + reach);
  const inner = rows.slice(1, -1);
  const planes = range(0, program.planes);
  const name = (y: number, plane: number): string => `row${y + reach}_${plane}`;
  const wall = (y: number): string => `inside${y + reach}`;
  const confined = (value: string, y: number): string => (walled ? `confine(${value}, ${wall(y)})` : value);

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
  const results = (rolled ? [0] : inner).map((y) => program.next(circuit, row(y - 1), row(y), row(y + 1)));
  const operand = (signal: Signal): string => {
    const gate = circuit.gates[signal];
    return gate.op === 'input' ? gate.name : `g${signal}`;
  };
  // One gate a statement: drivers refuse long expressions.
  // A result that is just one of the rows is copied too, since that row is about to be overwritten.
  const copies = new Set(results.flat().filter((signal) => circuit.gates[signal].op === 'input'));
  const gates = [...circuit.gatesFor(results.flat()), ...copies].map(
    (signal) => `uint g${signal} = ${expression(circuit.gates[signal], operand)};`,
  );

  const assign = (to: number[], value: (y: number, plane: number) => string): string[] =>
    to.flatMap((y) => planes.map((plane) => `${name(y, plane)} = ${value(y, plane)};`));
  const flipBackground = 'background = ~background;';
  // A rolled kernel treats the rows as a queue: each loop drops the top one and adds its result at the bottom.
  // The new generation so ends up one row too low.
  const updates = rolled
    ? assign(rows, (y, plane) => (y === rows.at(-1) ? `g${results[0][plane]}` : name(y + 1, plane)))
    : [flipBackground, ...assign(inner, (y, plane) => confined(`g${results[y - inner[0]][plane]}`, y))];
  const finalRow = (y: number, plane: number): string => (rolled ? confined(name(y + 1, plane), y) : name(y, plane));

  const stores = range(0, targets).map((band) => {
    const half = (top: number, plane: number): string => `uvec4(${range(top, top + 4).map((y) => finalRow(y, plane))})`;
    const packed = planes.map((plane) => `packBand(${half(band * 8, plane)}, ${half(band * 8 + 4, plane)})`);
    return `bands[${band}] = ${packed.reduce((rest, band, plane) => `u_plane == ${plane} ? ${band} : ${rest}`)};`;
  });

  return {
    loopsPerGeneration: rolled ? inner.length : 1,
    parts: {
      'load-window': [...loads, ...walls].join('\n'),
      'loop-body': [...gates, ...updates].join('\n'),
      'store-bands': [...(rolled ? [flipBackground] : []), ...stores].join('\n'),
    },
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
