// The activity map of a sample of the plane. The view may have moved since the sample before, and the heat moves with it.
#include <heat>

uniform sampler2D u_sample; // the state of a single cell or else the square root of the density; and a hash
uniform bool u_isSingleCell;
uniform sampler2D u_before;
uniform vec3 u_toBefore; // from a texel here to one there: an offset, and a factor that is 0 if there is none

out vec4 activity;

void main() {
  vec2 seen = texelFetch(u_sample, ivec2(gl_FragCoord.xy), 0).rg;
  vec2 now = u_isSingleCell ? vec2(sign(seen.r)) : vec2(seen.r * seen.r, seen.g);
  vec2 there = u_toBefore.xy + gl_FragCoord.xy * u_toBefore.z;
  vec2 size = vec2(textureSize(u_before, 0));
  bool wasSeen = u_toBefore.z > 0.0 && all(greaterThan(there, vec2(0.0))) && all(lessThan(there, size));
  vec4 before = wasSeen ? texelFetch(u_before, ivec2(clamp(there, vec2(0.0), size - 1.0)), 0) : vec4(0.0);
  // The hashes of other blocks say nothing of this one.
  if (!wasSeen || u_toBefore.z != 1.0) before.ba = now.yy;
  activity = warmed(before, now, u_isSingleCell);
}
