// Takes the cells of another field.
#include <paint>
#include <cells>

uniform ivec2 u_offset; // from this field's coordinates to the other's
uniform bool u_dropDying;

uvec2 brush(ivec2 cell, int plane) {
  uint bits = plane < (u_dropDying ? 1 : u_planes) ? cellsAt(cell + u_offset, plane) : 0u;
  for (int higher = 1; higher < (u_dropDying ? u_planes : 0); higher++) bits &= ~cellsAt(cell + u_offset, higher);
  return uvec2(bits, ~0u);
}
