// Copies the live cells of a part of the field, with all that lies in range of it. So later passes know of no edge.
#include <cells>
#include <larger>

uniform ivec2 u_corner; // the first cell. On a torus it is not negative.
uniform bool u_wraps;

out uvec4 gathered;

void main() {
  ivec2 corner = u_corner + ivec2(gl_FragCoord.xy) * ivec2(16, 8);
  uvec4 band = uvec4(0);
  // A piece ends where a stored band does, or the field.
  ivec2 at = ivec2(0);
  do {
    ivec2 cell = u_wraps ? (corner + at) % u_size : corner + at;
    ivec2 inside = clamp(cell, ivec2(0), u_size - 1);
    ivec2 stored = inside + u_origin;
    ivec2 within = stored & ivec2(15, 7);
    ivec2 piece = min(ivec2(16, 8) - within, u_size - inside);
    piece = min(ivec2(16, 8) - at, ivec2(cell.x == inside.x ? piece.x : cell.x < 0 ? -cell.x : 16, cell.y == inside.y ? piece.y : cell.y < 0 ? -cell.y : 8));

    uvec4 alive = bandAt(stored.x >> 4, stored.y >> 3, 0);
    for (int plane = 1; plane < PLANES; plane++) alive &= ~bandAt(stored.x >> 4, stored.y >> 3, plane);
    ivec2 turn = (within - at) & ivec2(15, 7);
    alive = columnsFrom(alive, alive, turn.x);
    if (cell == inside) band |= rowsFrom(alive, alive, turn.y) & bandMask(ivec4(at, at + piece));
    at = at.x + piece.x < 16 ? ivec2(at.x + piece.x, at.y) : ivec2(0, at.y + piece.y);
  } while (at.y < 8);
  gathered = band;
}
