/** How PNG, JPEG, GIF, BMP and WebP begin, and then NumPy's arrays and binary PBM. */
export const MAGIC = /^(?:(\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP)|\x93NUMPY|P[2-6]\s+[\d#])/s;

/** The first bytes of a file, a character each. */
export function startOf(bytes: Uint8Array | undefined, length = 16): string {
  return String.fromCharCode(...(bytes?.subarray(0, length) ?? []));
}

export function isBinary(bytes: Uint8Array | undefined): boolean {
  return MAGIC.test(startOf(bytes));
}
