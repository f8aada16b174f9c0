// The population of every block of 32x32 cells, from which far views are drawn.
#include <cells>

out uvec4 population;

void main() {
  population = uvec4(countCells(ivec2(gl_FragCoord.xy) * 32, ivec2(32)));
}
