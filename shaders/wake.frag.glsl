// A patch stays awake if it or any patch around it changed.
uniform sampler2D u_changed;
uniform ivec2 u_patches;
uniform ivec2 u_ragged; // 1 for an axis whose last patch is too small to keep its two neighbours apart

out vec4 awake;

void main() {
  ivec2 self = ivec2(gl_FragCoord.xy);
  ivec2 reach = 1 + u_ragged * ivec2(
    self.x == 0 || self.x == u_patches.x - 2 ? 1 : 0,
    self.y == 0 || self.y == u_patches.y - 2 ? 1 : 0
  );
  float changed = 0.0;
  for (int y = -reach.y; y <= reach.y; y++) {
    for (int x = -reach.x; x <= reach.x; x++) {
      changed += textureLod(u_changed, (gl_FragCoord.xy + vec2(x, y)) / vec2(u_patches), 0.0).r;
    }
  }
  awake = vec4(changed);
}
