// Colours the shaded texels and scales them to the screen. Only a pixel that straddles two texels blends them.
uniform sampler2D u_shade;
uniform ivec2 u_texels;
uniform vec2 u_corner; // the viewport's top-left corner, in window coordinates
uniform vec2 u_start; // the same corner, in texels
uniform float u_texelsPerPixel;
uniform vec4 u_field; // in pixels from that corner: left, top, right, bottom
uniform float u_gridWidth; // in pixels, or 0

uniform vec3 u_outside;
uniform vec3 u_dead;
uniform vec3 u_trail;
uniform vec3 u_glow;
uniform vec3 u_alive;
uniform vec3 u_fresh;
uniform vec3 u_dying;
uniform vec3 u_spent;
uniform vec3 u_grid;

out vec4 colour;

// Squared, which is near enough to linear light: a cell split over two pixels then looks as bright as a whole one.
vec3 lightAt(ivec2 texel) {
  bool inside = all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, u_texels));
  vec3 shade = inside ? texelFetch(u_shade, texel, 0).rgb : vec3(0.0);
  float heat = shade.b;
  vec3 empty = mix(mix(u_dead, u_trail, min(1.0, heat * 2.5)), u_glow, heat * heat);
  vec3 seen = shade.g > 0.0 ? mix(u_spent, u_dying, shade.g) : mix(empty, mix(u_alive, u_fresh, heat), shade.r);
  return seen * seen;
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - u_corner.x, u_corner.y - gl_FragCoord.y);
  float width = min(u_texelsPerPixel, 1.0);
  vec2 from = u_start + pixel * u_texelsPerPixel - width / 2.0;
  ivec2 texel = ivec2(floor(from));
  vec2 over = clamp((fract(from) + width - 1.0) / width, 0.0, 1.0);
  // Rounding must not leak a neighbour into a pixel that lies wholly within one cell.
  over = clamp(over * 1.01 - 0.005, 0.0, 1.0);
  vec3 upper = mix(lightAt(texel), lightAt(texel + ivec2(1, 0)), over.x);
  vec3 lower = mix(lightAt(texel + ivec2(0, 1)), lightAt(texel + 1), over.x);
  vec3 seen = sqrt(mix(upper, lower, over.y));

  vec2 intoCell = fract(u_start + pixel * u_texelsPerPixel) / u_texelsPerPixel;
  if (min(intoCell.x, intoCell.y) < u_gridWidth) seen = u_grid;
  bool inField = all(greaterThan(pixel, u_field.xy)) && all(lessThan(pixel, u_field.zw + u_gridWidth));
  colour = vec4(inField ? seen : u_outside, 1.0);
}
