// Gathers one bit plane into a plain bitmap: a texel is 128 cells of a row, bit 0 of the first channel leftmost.
#include <cells>

uniform ivec4 u_area; // left, top, right, bottom
uniform int u_plane;

out uvec4 words;

uint half16(ivec2 cell) {
  return cellsAt(cell, u_plane) & span(0, u_area.z - cell.x);
}

uint word(ivec2 cell, int index) {
  return half16(cell + ivec2(index * 32, 0)) | (half16(cell + ivec2(index * 32 + 16, 0)) << 16);
}

void main() {
  ivec2 cell = u_area.xy + ivec2(gl_FragCoord.xy) * ivec2(128, 1);
  words = uvec4(word(cell, 0), word(cell, 1), word(cell, 2), word(cell, 3));
}
