// A texel of an activity map. Red is the square root of its block's density, and green the heat left by change.
// Blue and alpha are its hash as last seen in an even and in an odd generation. Still lifes and blinkers match one of
// the two, so they stay cold, however many generations lie between two looks.
uniform bool u_isOdd;
uniform float u_fade; // the share of the heat that is kept. It is 1 if no generation has passed.

// `now` is the block's density and hash.
vec4 warmed(vec4 before, vec2 now, bool isSingleCell) {
  float heat = before.g;
  if (u_fade < 1.0) {
    bool changed = all(greaterThan(abs(before.ba - now.y), vec2(0.002)));
    // A glider warms its block, and a fire, which is far more mixed, makes it white hot.
    float flame = isSingleCell ? 1.0 : min(1.0, 0.3 + min(now.x, 1.0 - now.x) * 3.0);
    // Eight bits would round a slow fade back up, so each step also takes a little off.
    heat = max(heat * u_fade - 0.004, changed ? flame : 0.0);
  }
  return vec4(sqrt(now.x), heat, u_isOdd ? vec2(before.b, now.y) : vec2(now.y, before.a));
}
