// Turns the part of the field in view into about a texel a pixel. A texel stands for one cell or for a block of them.
// Red is how alive it looks, green how far a dying cell has gone, and blue the heat left by recent change.
#include <cells>

uniform int u_block; // cells a side
uniform ivec2 u_firstBlock;
uniform int u_states;
uniform usampler2D u_overview;
uniform sampler2D u_before;
uniform ivec4 u_beforeBox; // where the last frame's texels lie among these: left, top, right, bottom
uniform float u_fade;

out vec4 shade;

// Even one cell in a block must show, or a lone glider would vanish.
vec2 tone(uint population) {
  float density = float(population) / float(u_block * u_block);
  return vec2(population == 0u ? 0.0 : mix(0.22, 1.0, min(1.0, pow(density * 1.6, 0.75))), 0.0);
}

vec2 look(ivec2 block) {
#if SOURCE == 0
  int state = int(stateAt(block));
  return vec2(state == 1 ? 1.0 : 0.0, state > 1 ? float(u_states - state) / float(u_states - 2) : 0.0);
#elif SOURCE == 1
  return tone(countCells(block * u_block, ivec2(u_block)));
#else
  int side = u_block / 32;
  ivec2 end = min((block + 1) * side, textureSize(u_overview, 0));
  uint population = 0u;
  for (int y = block.y * side; y < end.y; y++) {
    for (int x = block.x * side; x < end.x; x++) population += texelFetch(u_overview, ivec2(x, y), 0).r;
  }
  return tone(population);
#endif
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec2 now = look(u_firstBlock + texel);
  float heat = 0.0;
  if (all(greaterThanEqual(texel, u_beforeBox.xy)) && all(lessThan(texel, u_beforeBox.zw))) {
    vec4 before = texelFetch(u_before, texel - u_beforeBox.xy, 0);
    // Eight bits would round a slow fade back up, so each step also takes a little off.
    float left = u_fade < 1.0 ? before.b * u_fade - 0.004 : before.b;
    float change = max(0.0, abs(now.x - before.r) - 0.004);
    heat = max(left, change * (SOURCE == 0 ? 1.0 : 3.0));
  }
  shade = vec4(now, heat, 1.0);
}
