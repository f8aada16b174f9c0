export const PBM = Buffer.from('P4\n# a comment\n3 2\n\x40\xe0', 'latin1');

export function npyOf(type: string, shape: string, values: ArrayBufferView, isByColumn = false) {
  const header = `{'descr': '${type}', 'fortran_order': ${isByColumn ? 'True' : 'False'}, 'shape': ${shape}, }`.padEnd(
    117,
  );
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, 'latin1'), Buffer.from(values.buffer)]);
}
