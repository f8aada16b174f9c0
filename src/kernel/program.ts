import { type LifeLikeRule, NEIGHBOURHOODS, planesFor, strobes } from '../life/rule.ts';
import { type Circuit, FALSE, type Logic, type Signal } from './circuit.ts';
import { compileTable, gatesPerRow, spells } from './compile.ts';

/** A word of cells: one signal for each bit of their states. */
export type Row = readonly Signal[];

/** A rule in the form that the step shader runs. */
export class RuleProgram {
  readonly planes: number;
  readonly strobes: boolean;
  /** Whether a mirrored pattern evolves as the mirror image, left to right and top to bottom. */
  readonly mirrorSymmetric: boolean;
  readonly gates: number;
  readonly #states: number;
  readonly #logic: Logic;

  constructor(rule: LifeLikeRule) {
    const { table, states } = rule;
    const last = NEIGHBOURHOODS - 1;
    // B0 with S8: the true background is always alive, so the rule is run on the inverse of the field.
    const inverted = table[0] === 1 && table[last] === 1;
    this.#logic = compileTable(inverted ? table.map((_, at) => 1 - table[last - at]) : table);
    this.#states = states;
    this.planes = planesFor(states);
    this.strobes = strobes(rule);
    this.mirrorSymmetric = table.every((next, at) => next === table[mirrorX(at)] && next === table[mirrorY(at)]);
    this.gates = gatesPerRow(this.#logic);
  }

  /** The middle one of three rows, a generation later. Its first and last bits lack a neighbour and come out wrong. */
  next(circuit: Circuit, above: Row, row: Row, below: Row): Row {
    const cells = [above, row, below]
      .map((planes) => spells(circuit, planes, 1))
      .flatMap((alive) => circuit.withSides(alive));
    const lives = this.#logic(circuit, cells);
    return this.#states === 2 ? [lives] : this.#age(circuit, row, cells[4], lives);
  }

  /** Under a Generations rule a state goes up by one, and round to 0, unless the cell survives or stays dead. */
  #age(circuit: Circuit, row: Row, alive: Signal, lives: Signal): Row {
    const occupied = row.reduce((any, plane) => circuit.or(any, plane));
    const expires = this.#states === 2 ** this.planes ? FALSE : spells(circuit, row, this.#states - 1);
    let carry = circuit.choose(occupied, circuit.not(circuit.and(alive, lives)), lives);
    return row.map((plane) => {
      const sum = circuit.xor(plane, carry);
      carry = circuit.and(plane, carry);
      return circuit.andNot(sum, expires);
    });
  }
}

function mirrorX(at: number): number {
  return ((at & 0b100100100) >> 2) | (at & 0b010010010) | ((at & 0b001001001) << 2);
}

function mirrorY(at: number): number {
  return (at >> 6) | (at & 0b000111000) | ((at & 0b111) << 6);
}
