import { REGISTER } from './row-circuit.ts';

/** What `RowCircuit` does, written out for Life itself, which is several times as fast. */
export class LifeCircuit {
  readonly registers = new Int32Array(REGISTER);

  step(top: number, bottom: number): void {
    const rows = this.registers;
    // The two bits of the sum of each cell and those beside it.
    let onesAbove = 0;
    let twosAbove = 0;
    let onesHere = 0;
    let twosHere = 0;
    let here = 0;
    for (let row = top - 1; row <= bottom; row++) {
      const below = rows[row];
      const sides = (below << 1) ^ (below >> 1);
      const onesBelow = sides ^ below;
      const twosBelow = ((below << 1) & (below >> 1)) | (sides & below);
      if (row > top) {
        const ones = onesAbove ^ onesHere ^ onesBelow;
        const carry = (onesAbove & onesHere) | ((onesAbove ^ onesHere) & onesBelow);
        const twos = twosAbove ^ twosHere ^ twosBelow;
        const fours = (twosAbove & twosHere) | ((twosAbove ^ twosHere) & twosBelow);
        // With the cell itself the nine add up to 3, or to 4 if it is alive.
        const isTwoOrThree = (carry ^ twos) & ~fours;
        const isFourOrFive = ~(carry ^ twos) & (fours ^ carry);
        rows[row - 1] = (ones & isTwoOrThree) | (~ones & isFourOrFive & here);
      }
      onesAbove = onesHere;
      twosAbove = twosHere;
      onesHere = onesBelow;
      twosHere = twosBelow;
      here = below;
    }
  }
}
