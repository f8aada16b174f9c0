import type { Size } from '../../life/rect.ts';

// twgl's own makers of textures and framebuffers bring its image loaders along: 6 KB gzipped that nothing here needs.

export type Format = 'R8' | 'RGBA8' | 'R16UI' | 'R32UI' | 'RGBA32UI';

/** A texture of zeros, or with `layers` an array of them. It is left bound. */
export function createTexture(
  gl: WebGL2RenderingContext,
  format: Format,
  { width, height }: Size,
  layers?: number,
): WebGLTexture {
  const target = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  if (layers) gl.texStorage3D(target, 1, gl[format], width, height, layers);
  else gl.texStorage2D(target, 1, gl[format], width, height);
  // A filtered integer texture reads as zeros.
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, filter, gl.NEAREST);
  // This is what makes the torus.
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(target, axis, gl.REPEAT);
  return texture;
}

/** Draws to a texture, or to some layers of an array at once. */
export function createFramebuffer(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  layers?: number[],
): WebGLFramebuffer {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  if (layers) {
    const attachments = layers.map((_, index) => gl.COLOR_ATTACHMENT0 + index);
    for (const [index, layer] of layers.entries())
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachments[index], texture, 0, layer);
    gl.drawBuffers(attachments);
  } else gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}
