import bands from '../../../shaders/bands.glsl?raw';
import cells from '../../../shaders/cells.glsl?raw';
import cover from '../../../shaders/cover.vert.glsl?raw';
import heat from '../../../shaders/heat.glsl?raw';
import layout from '../../../shaders/layout.glsl?raw';
import paint from '../../../shaders/paint.glsl?raw';
import stirred from '../../../shaders/stirred.glsl?raw';

/** The source of a program. A device compiles it on first use and knows it by identity. */
export interface Shader {
  readonly vertex: string;
  readonly fragment: string;
}

interface ShaderOptions {
  readonly vertex?: string;
  readonly defines?: Record<string, number | boolean | string>;
  /** Generated code, by the names under which the shader includes it. */
  readonly parts?: Record<string, string>;
}

// Without these, OpenGL ES computes in 16 bits.
const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D', 'usampler2DArray'].map(
  (type) => `precision highp ${type};`,
);

export function shader(fragment: string, { vertex = cover, defines = {}, parts = {} }: ShaderOptions = {}): Shader {
  const header = ['#version 300 es', ...PRECISION, ...Object.entries(defines).map(([n, v]) => `#define ${n} ${v}`)];
  const assemble = (source: string): string =>
    [...header, withIncludes(source, { bands, cells, heat, layout, paint, stirred, ...parts }, new Set())].join('\n');
  return { vertex: assemble(vertex), fragment: assemble(fragment) };
}

function withIncludes(source: string, parts: Record<string, string>, included: Set<string>): string {
  return source.replace(/^#include <(.+)>/gm, (_, name: string) => {
    if (included.has(name)) return '';
    included.add(name);
    return withIncludes(parts[name], parts, included);
  });
}
