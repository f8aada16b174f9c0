// Adds up the counts of a row of tiles, into two rows of a log: first the lower halves of the words, then the upper.
uniform usampler2DArray u_counts;
uniform int u_layers;

out uvec4 sums;

void main() {
  ivec2 self = ivec2(gl_FragCoord.xy);
  int columns = textureSize(u_counts, 0).x;
  uint shift = uint(self.y & 1) * 16u;
  sums = uvec4(0);
  for (int layer = 0; layer < u_layers; layer++) {
    for (int column = 0; column < columns; column++) {
      sums += (texelFetch(u_counts, ivec3(column, self.x, layer), 0) >> shift) & 0xffffu;
    }
  }
}
