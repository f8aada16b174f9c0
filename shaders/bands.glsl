// The main function of a pass that writes TARGETS layers of a tile at once: 1, 2 or 4 bands of one bit plane.
uniform int u_layer; // the first of them
uniform int u_targets; // TARGETS again, but out of the compiler's sight, so that it keeps the loop

layout(location = 0) out uvec4 bands[TARGETS];

uvec4 bandFor(ivec2 tile, int layer);

void main() {
  // The bands queue up from the last variable, since an output cannot be indexed by a loop.
  uvec4 first = uvec4(0), second = first, third = first, last = first;
  for (int target = 0; target < u_targets; target++) {
    first = second;
    second = third;
    third = last;
    last = bandFor(ivec2(gl_FragCoord.xy), u_layer + target);
  }
  bands[TARGETS - 1] = last;
#if TARGETS > 1
  bands[TARGETS - 2] = third;
#endif
#if TARGETS > 2
  bands[1] = second;
  bands[0] = first;
#endif
}
