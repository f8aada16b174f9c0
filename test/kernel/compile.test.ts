import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRule } from '../../src/formats/rules/rule-string.ts';
import { Circuit } from '../../src/kernel/circuit.ts';
import { compileTable } from '../../src/kernel/compile.ts';
import { RuleProgram } from '../../src/kernel/program.ts';
import { RULES } from '../gpu/arbitraries.ts';

/** Runs the gates as they would be emitted, on each of the 512 neighbourhoods. */
function truthTableOf(table: Uint8Array) {
  const circuit = new Circuit();
  const cells = Array.from({ length: 9 }, (_, cell) => circuit.input(`cell${cell}`));
  const output = compileTable(table)(circuit, cells);
  const order = circuit.gatesFor([output]);
  return table.map((_, neighbourhood) => {
    const values = [0, 1];
    for (const [index, cell] of cells.entries()) values[cell] = (neighbourhood >> (8 - index)) & 1;
    for (const signal of order) {
      const gate = circuit.gates[signal];
      const [a, b] = [values[gate.a], values[gate.b]];
      values[signal] = { not: 1 - a, and: a & b, or: a | b, xor: a ^ b, andNot: a & ~b }[gate.op];
    }
    return values[output];
  });
}

const programOf = (text: string) => new RuleProgram(parseRule(text).rule);

test.each(Object.entries(RULES))('the circuit of a %s rule is right on every neighbourhood', (_, rules) => {
  fc.assert(
    fc.property(rules, (text) => {
      const { table } = parseRule(text).rule;
      expect(truthTableOf(table)).toEqual(table);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each(['B3/S23', 'B/S', 'B012345678/S012345678', 'B1357/S02468', 'B3/S2-i34q'])('so is that of %s', (text) => {
  const { table } = parseRule(text).rule;
  expect(truthTableOf(table)).toEqual(table);
});

test('Life takes 19 gates a row, and no other totalistic rule many more', () => {
  expect(programOf('B3/S23').gates).toBe(19);
  fc.assert(
    fc.property(RULES.totalistic, (text) => programOf(text).gates <= 27),
    { seed: 2, numRuns: 60 },
  );
});

test('a hexagonal rule is not its own mirror image, and an isotropic one is', () => {
  expect(programOf('B2/S34H').mirrorSymmetric).toBe(false);
  expect(programOf('B3/S2-i34q').mirrorSymmetric).toBe(true);
});
