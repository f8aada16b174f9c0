import { createProgramInfoFromProgram, type ProgramInfo } from 'twgl.js';
import type { Shader } from './shader.ts';

const MAX_PROGRAMS = 64;

/**
 * The programs of one context, the latest few of them. They are linked here, not by twgl, whose way of waiting for a
 * link throws where nobody can catch it when the context is lost.
 */
export class Programs {
  readonly #linked = new Map<Shader, { program: WebGLProgram; info?: ProgramInfo }>();

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** Starts to compile a shader, and tells whether using it now would not block the page. */
  isReady(shader: Shader): boolean {
    const parallel = this.gl.getExtension('KHR_parallel_shader_compile');
    const { program } = this.#link(shader);
    return !parallel || this.gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR);
  }

  /** The program, or else the driver's complaint. */
  get(shader: Shader): ProgramInfo | string {
    const { gl } = this;
    const linked = this.#link(shader);
    if (!linked.info && !gl.getProgramParameter(linked.program, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(linked.program)?.map((stage) => gl.getShaderInfoLog(stage)) ?? [];
      return logs.join('') || gl.getProgramInfoLog(linked.program) || '';
    }
    linked.info ??= createProgramInfoFromProgram(gl, linked.program);
    return linked.info;
  }

  #link(shader: Shader): { program: WebGLProgram; info?: ProgramInfo } {
    const { gl } = this;
    let linked = this.#linked.get(shader);
    if (linked) return linked;
    if (this.#linked.size === MAX_PROGRAMS) {
      const [[oldest, { program }]] = this.#linked;
      this.#linked.delete(oldest);
      gl.deleteProgram(program);
    }
    linked = { program: gl.createProgram() };
    for (const [type, source] of [
      [gl.VERTEX_SHADER, shader.vertex],
      [gl.FRAGMENT_SHADER, shader.fragment],
    ] as const) {
      const stage = gl.createShader(type);
      if (!stage) break;
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(linked.program, stage);
      // It goes with its program.
      gl.deleteShader(stage);
    }
    gl.linkProgram(linked.program);
    this.#linked.set(shader, linked);
    return linked;
  }
}
