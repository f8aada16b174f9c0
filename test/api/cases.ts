/**
 * Small inputs that are easy to get wrong. With a field, the file is placed on it at (0, 0); without, it is opened.
 * After the steps, `cells` lists every live one.
 */
export const CASES = [
  {
    name: 'a count before $ skips rows',
    file: 'x = 1, y = 3\no2$o!',
    cells: [
      [0, 0],
      [0, 2],
    ],
  },
  {
    name: 'a header without spaces',
    file: 'x=3,y=1,rule=B3/S23\n3o!',
    cells: [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
  },
  {
    name: 'no header',
    file: 'bo$2bo$3o!',
    cells: [
      [1, 0],
      [2, 1],
      [0, 2],
      [1, 2],
      [2, 2],
    ],
  },
  {
    name: 'a declared size that is too small',
    file: 'x = 1, y = 1\nbo$2bo$3o!',
    cells: [
      [1, 0],
      [2, 1],
      [0, 2],
      [1, 2],
      [2, 2],
    ],
  },
  {
    name: 'a line break between a count and its symbol',
    file: 'x = 4, y = 1\no2\nbo!',
    cells: [
      [0, 0],
      [3, 0],
    ],
  },
  {
    name: 'an empty survival list',
    file: 'x = 2, y = 1, rule = B2/S\n2o!',
    steps: 1,
    cells: [
      [0, -1],
      [1, -1],
      [0, 1],
      [1, 1],
    ],
  },
  {
    name: 'survival first, without letters',
    file: 'x = 3, y = 1, rule = 23/3\n3o!',
    steps: 1,
    cells: [
      [1, -1],
      [1, 0],
      [1, 1],
    ],
  },
  {
    name: 'a rule by name',
    file: 'x = 3, y = 1, rule = Life\n3o!',
    steps: 1,
    cells: [
      [1, -1],
      [1, 0],
      [1, 1],
    ],
  },
  {
    name: 'a blank plaintext line is an empty row',
    file: '!Name: gap\r\nO\r\n\r\n.O\r\n',
    cells: [
      [0, 0],
      [1, 2],
    ],
  },
  {
    name: 'an apgcode',
    file: 'xq4_153',
    cells: [
      [0, 0],
      [1, 0],
      [2, 0],
      [2, 1],
      [1, 2],
    ],
  },
  {
    name: 'a blinker across the seam of a torus',
    file: '2$2o2bo!',
    field: { width: 5, height: 5, edges: 'torus' },
    steps: 1,
    cells: [
      [0, 1],
      [0, 2],
      [0, 3],
    ],
  },
  {
    name: 'a glider circles a torus',
    file: 'bo$2bo$3o!',
    field: { width: 8, height: 8, edges: 'torus' },
    steps: 32,
    cells: [
      [1, 0],
      [2, 1],
      [0, 2],
      [1, 2],
      [2, 2],
    ],
  },
  {
    name: 'a glider becomes a block in the corner of a plane',
    file: 'bo$2bo$3o!',
    field: { width: 8, height: 8, edges: 'plane' },
    steps: 32,
    cells: [
      [6, 6],
      [7, 6],
      [6, 7],
      [7, 7],
    ],
  },
  { name: 'a stray symbol is located', file: 'x = 3, y = 1\no?o!', error: { line: 2, column: 2 } },
  {
    name: 'a pattern wider than the field is refused, not clipped',
    file: '300o!',
    error: {},
    field: { width: 64, height: 64, edges: 'plane' },
  },
];
