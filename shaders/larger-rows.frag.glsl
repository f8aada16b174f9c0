// Counts along the rows of a gathered band. For a square it counts the cells from the band's first column on, as many as
// the square is wide. For the other shapes, whose width goes by the row, it counts all that lie before the band.
// A square that is narrower than a band does without this.
#include <larger>

uniform usampler2D u_gathered;

out uvec4 counts;

void main() {
  ivec2 self = ivec2(gl_FragCoord.xy);
  int column = IS_SQUARE == 1 ? self.x : 0;
  int left = IS_SQUARE == 1 ? 2 * RANGE + 1 : self.x * 16;
  uvec4 sum = uvec4(0);
  do {
    sum += countRows(texelFetch(u_gathered, ivec2(column++, self.y), 0), left);
    left -= 16;
  } while (left > 0);
  counts = sum;
}
