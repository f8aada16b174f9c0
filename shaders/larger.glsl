// What the passes of a Larger than Life rule share. They work on plain textures of bands, 16x8 cells each, or of
// numbers in the same places: a row's number takes the 16 bits that its cells would.
#include <layout>

const uint EACH_ROW = 0x00010001u;

// Eight rows, from one in the upper of two bands.
uvec4 rowsFrom(uvec4 upper, uvec4 lower, int row) {
  uvec4 middle = (upper >> 16) | (lower << 16);
  uvec4 first = row < 4 ? upper : middle;
  uvec4 next = row < 4 ? middle : lower;
  uvec4 even = (row & 2) == 0 ? first : uvec4(first.zw, next.xy);
  return (row & 1) == 0 ? even : uvec4(even.yzw, (row & 2) == 0 ? next.x : next.z);
}

// Sixteen columns, from one in the left of two bands.
uvec4 columnsFrom(uvec4 left, uvec4 right, int column) {
  uint kept = (0xffffu >> uint(column)) * EACH_ROW;
  return ((left >> uint(column)) & kept) | ((right << uint(16 - column)) & ~kept);
}

// How many of each row's first columns are set.
uvec4 countRows(uvec4 band, int columns) {
  uvec4 bits = band & (span(0, columns) * EACH_ROW);
  bits -= (bits >> 1) & 0x55555555u;
  bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0fu;
  return (bits + (bits >> 8)) & 0x00ff00ffu;
}
