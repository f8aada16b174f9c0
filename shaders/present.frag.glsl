// Scales the shaded texels to the screen, and adds the glow, the grid and what lies outside the field.
// SCALING is 0 for the nearest texel, 1 to blend only the pixels that straddle two, and 2 to blend them all.
uniform sampler2D u_shade;
uniform sampler2D u_halo; // the shade's alpha, blurred, at a quarter of its size
uniform vec2 u_corner; // the viewport's top-left corner, in window coordinates
uniform vec2 u_start; // the same corner, in texels
uniform float u_texelsPerPixel;
uniform vec4 u_field; // in pixels from that corner: left, top, right, bottom
uniform float u_gridWidth; // in pixels, or 0

uniform vec3 u_outside;
uniform vec3 u_dead;
uniform vec3 u_glow;
uniform vec3 u_grid;

out vec4 colour;

// Squared, which is near enough to linear light: a cell split over two pixels then looks as bright as a whole one.
vec3 lightAt(ivec2 texel) {
  vec3 shade = texelFetch(u_shade, texel, 0).rgb;
  return shade * shade;
}

vec3 shadeAt(vec2 at) {
#if SCALING == 0
  return texelFetch(u_shade, ivec2(at), 0).rgb;
#elif SCALING == 1
  float width = min(u_texelsPerPixel, 1.0);
  vec2 from = at - width / 2.0;
  ivec2 texel = ivec2(from);
  // Rounding must not leak a neighbour into a pixel that lies wholly within one cell.
  vec2 over = clamp((fract(from) + width - 1.0) / width * 1.01 - 0.005, 0.0, 1.0);
  vec3 upper = mix(lightAt(texel), lightAt(texel + ivec2(1, 0)), over.x);
  vec3 lower = mix(lightAt(texel + ivec2(0, 1)), lightAt(texel + 1), over.x);
  return sqrt(mix(upper, lower, over.y));
#else
  return textureLod(u_shade, at / vec2(textureSize(u_shade, 0)), 0.0).rgb;
#endif
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - u_corner.x, u_corner.y - gl_FragCoord.y);
  vec2 at = u_start + pixel * u_texelsPerPixel;
  vec3 seen = shadeAt(at);
#if GLOWS
  seen += (u_glow - u_dead) * 0.6 * textureLod(u_halo, at / vec2(textureSize(u_shade, 0)), 0.0).a;
#endif

  vec2 intoCell = fract(at) / u_texelsPerPixel;
  if (min(intoCell.x, intoCell.y) < u_gridWidth) seen = u_grid;
  bool inField = all(greaterThan(pixel, u_field.xy)) && all(lessThan(pixel, u_field.zw + u_gridWidth));
  colour = vec4(inField ? seen : u_outside, 1.0);
}
