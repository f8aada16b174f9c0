// Writes one layer of the next generation under a rule table, from the rows that were found.
#include <layout>

uniform usampler2D u_found;
uniform ivec2 u_firstTile; // the one that u_found begins with
uniform int u_layer;
uniform ivec4 u_walls; // within the next texture: left, top, right, bottom

out uvec4 next;

uint rowAt(ivec2 first, int row) {
  uvec4 found = texelFetch(u_found, first + ivec2(0, row), 0);
  uvec2 pair = (u_layer & 16) == 0 ? found.xy : found.zw;
  return ((u_layer & 8) == 0 ? pair.x : pair.y) >> uint((u_layer & 4) * 4);
}

uvec4 fourRowsFrom(ivec2 first) {
  return uvec4(rowAt(first, 0), rowAt(first, 1), rowAt(first, 2), rowAt(first, 3));
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(1, 32) + ivec2(0, (u_layer & 3) * 8);
  ivec2 first = corner - u_firstTile * ivec2(1, 32);
  next = bandOf(fourRowsFrom(first), fourRowsFrom(first + ivec2(0, 4))) & bandMask(u_walls - (corner * ivec2(16, 1)).xyxy);
}
