// The activity map of a field: a texel for each block of it.
#include <cells>
#include <heat>
#include <stirred>

uniform int u_block; // cells a side
uniform sampler2D u_before;
uniform bool u_isFirst; // then u_before means nothing

out vec4 activity;

// The density, and a hash of 8 bits that is 0 only for an empty block.
vec2 survey(ivec2 block, bool looks) {
#if SINGLE_CELLS
  return vec2(min(stateAt(block), 1u));
#else
  ivec4 box = storedBox(block * u_block, ivec2(u_block));
  // A software renderer would run the loops even in a branch that is not taken.
  if (!looks) box.zw = box.xy;
  uint population = 0u;
  uint hash = 0u;
  // The tests come last, or a software renderer would run each short loop once more for nothing.
  int band = box.y >> 3;
  do {
    uvec4 merged = uvec4(0);
    int column = box.x >> 4;
    do {
      uvec4 occupied = occupiedIn(box, column, band);
      population += countBits(occupied);
      merged ^= occupied;
    } while (++column * 16 < box.z);
    // Columns 8 apart are folded together, so that the stagger does not change the hash.
    merged = (merged ^ (merged >> 8)) & 0x00ff00ffu;
    hash = (hash + population + (merged.x | (merged.y << 8))) * 0x9e3779b1u;
    hash = ((hash ^ (hash >> 15)) + (merged.z | (merged.w << 8))) * 0x85ebca6bu;
  } while (++band * 8 < box.w);
  return vec2(float(population) / areaOf(box), float(max(hash >> 24, min(population, 1u))) / 255.0);
#endif
}

void main() {
  ivec2 block = ivec2(gl_FragCoord.xy);
  bool looks = !SKIPS || u_isFirst || isStirred(storedBox(block * u_block, ivec2(u_block)));
  vec2 now = survey(block, looks);
  vec4 before = u_isFirst ? vec4(0.0, 0.0, now.yy) : texelFetch(u_before, block, 0);
  if (!looks) now = vec2(before.r * before.r, u_isOdd ? before.a : before.b);
  activity = warmed(before, now, SINGLE_CELLS == 1);
}
