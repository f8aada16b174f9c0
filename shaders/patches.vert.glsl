// A point of 4x4 tiles for each patch that is awake. The others are sent out of sight.
uniform sampler2D u_awake;
uniform ivec2 u_patches;
uniform int u_firstRow;

void main() {
  int row = gl_VertexID / u_patches.x;
  ivec2 self = ivec2(gl_VertexID - row * u_patches.x, u_firstRow + row);
  bool awake = texelFetch(u_awake, self, 0).r > 0.5;
  gl_Position = awake ? vec4((vec2(self) + 0.5) / vec2(u_patches) * 2.0 - 1.0, 0.0, 1.0) : vec4(-9.0, -9.0, -9.0, 1.0);
  gl_PointSize = 4.0;
}
