// Counts a tile as it is now, in the form that counting.glsl gives.
#include <cells>

uniform ivec4 u_counted; // the cells that are no ghosts, as stored: left, top, right, bottom

out uvec4 counts;

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  uint count = 0u;
  for (int band = 0; band < 4; band++) count += countBits(occupiedIn(u_counted, tile.x, tile.y * 4 + band));
  counts = uvec4(0, 0, 0, count << 16);
}
