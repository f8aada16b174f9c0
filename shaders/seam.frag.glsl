// Fills the margin round a field with ghosts: copies of the cells that its edges are joined to.
#include <bands>
#include <cells>

uniform int u_depth; // how far out ghosts are needed
uniform ivec2 u_shift; // along the top and bottom edges, and along the left and right
uniform bvec2 u_mirror; // whether crossing those same edges reverses x, and y
uniform bool u_sphere;

// How many times the field's size some places hold, rounded down. No GPU divides integers quickly, and floats may be one off.
ivec2 lapsOf(ivec2 place) {
  ivec2 laps = ivec2(floor(vec2(place) / vec2(u_size)));
  ivec2 rest = place - laps * u_size;
  return laps + ivec2(greaterThanEqual(rest, u_size)) - ivec2(lessThan(rest, ivec2(0)));
}

// The cell that stands at a place, and how many cells rightward from it stand next to that place.
ivec3 source(ivec2 place) {
  if (u_sphere) {
    ivec2 nearest = clamp(place, ivec2(0), u_size - 1);
    if (nearest == place) return ivec3(place, u_size.x - place.x);
    return ivec3(all(notEqual(nearest, place)) ? nearest : nearest.yx, 1);
  }
  ivec2 laps = lapsOf(place);
  bool mirrorX = u_mirror.x && (laps.y & 1) != 0;
  bool mirrorY = u_mirror.y && (laps.x & 1) != 0;
  ivec2 cell = ivec2(
    u_mirror.x ? (mirrorX ? -1 - place.x - u_shift.x : place.x) : place.x + laps.y * u_shift.x,
    u_mirror.y ? (mirrorY ? -1 - place.y - u_shift.y : place.y) : place.y + laps.x * u_shift.y
  );
  cell -= u_size * lapsOf(cell);
  return ivec3(cell, mirrorX ? 1 : u_size.x - cell.x);
}

// One bit of the state of the 16 cells that stand from a place rightward.
uint rowAt(ivec2 cell, int plane) {
  bool needed = cell.y >= -u_depth && cell.y < u_size.y + u_depth;
  int end = needed ? min(16, u_size.x + u_depth - cell.x) : 0;
  uint bits = 0u;
  for (int x = max(0, -u_depth - cell.x); x < end; ) {
    ivec3 run = source(cell + ivec2(x, 0));
    bits |= (cellsAt(run.xy, plane) & span(0, run.z)) << uint(x);
    x += run.z;
  }
  return bits & 0xffffu;
}

uvec4 bandFor(ivec2 tile, int layer) {
  ivec2 corner = tile * ivec2(16, 32) + ivec2(0, (layer & 3) * 8) - u_origin;
  uvec4 band = uvec4(0);
  for (int row = 0; row < 8; row++) band |= bandMask(ivec4(0, row, 1, row + 1)) * rowAt(corner + ivec2(0, row), layer >> 2);
  return band;
}
