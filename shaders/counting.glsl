// Makes the step shader count its tile in every generation of a pass, and write the counts in place of the cells.
uniform ivec4 u_counted; // the cells that are no ghosts, in the new texture: left, top, right, bottom

// A queue of eight counts of 16 bits, with the latest in the upper half of w.
uvec4 counts = uvec4(0);

uint countBand(uvec4 upper, uvec4 lower, int band) {
  uvec4 cells = bandOf(upper >> 8, lower >> 8) ^ (STROBES ? background : 0u);
  ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(16, 32) + ivec2(0, (FIRST_BAND + band) * 8);
  return countBits(cells & bandMask(u_counted - corner.xyxy));
}

void noteCount(uint count) {
  counts = (counts >> 16) | (uvec4(counts.yzw, count) << 16);
}
