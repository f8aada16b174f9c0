// Whether a patch of 4x4 tiles differs between the two textures, that is, changed over the last pass.
uniform usampler2DArray u_straight;
uniform usampler2DArray u_staggered;
uniform ivec3 u_texels;
uniform sampler2D u_awake;
uniform bool u_allAwake;
uniform ivec4 u_real; // the tiles that hold no ghosts: left, top, right, bottom

out vec4 changed;

uvec4 staggeredAt(int column, int row, int layer) {
  return texelFetch(u_staggered, ivec3(column < 0 ? u_texels.x - 1 : column, row, layer), 0);
}

bool differs(ivec2 first, ivec2 end) {
  for (int layer = 0; layer < u_texels.z; layer++) {
    for (int row = first.y; row < end.y; row++) {
      uvec4 left = staggeredAt(first.x - 1, row, layer);
      for (int column = first.x; column < end.x; column++) {
        uvec4 right = staggeredAt(column, row, layer);
        uvec4 straightened = ((left >> 8) & 0x00ff00ffu) | ((right << 8) & 0xff00ff00u);
        if (straightened != texelFetch(u_straight, ivec3(column, row, layer), 0)) return true;
        left = right;
      }
    }
  }
  return false;
}

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * 4;
  ivec2 end = min(first + 4, u_texels.xy);
  bool ghostly = any(lessThan(first, u_real.xy)) || any(greaterThan(end, u_real.zw));
  bool awake = u_allAwake || texelFetch(u_awake, ivec2(gl_FragCoord.xy), 0).r > 0.5;
  bool different = differs(first, awake && !ghostly ? end : first);
  changed = vec4(ghostly || different ? 1.0 : 0.0);
}
