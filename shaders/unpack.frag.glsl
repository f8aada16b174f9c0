// Gives the naive shader a field's cells, one a texel.
#include <cells>

out vec4 cell;

void main() {
  cell = vec4(float(stateAt(ivec2(gl_FragCoord.xy))));
}
