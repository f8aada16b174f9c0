// Takes the cells of another field.
#include <paint>
#include <cells>

uniform ivec2 u_offset; // from this field's coordinates to the other's

uvec2 brush(ivec2 cell, int plane) {
  return uvec2(cellsAt(cell + u_offset, plane), ~0u);
}
