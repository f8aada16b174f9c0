import { LifeError } from '../../life/error.ts';
import type { Rect, Size } from '../../life/rect.ts';
import { Lateness } from './lateness.ts';
import { shortPause } from './pause.ts';
import { type Program, Programs } from './programs.ts';
import type { Shader } from './shader.ts';

export type Uniforms = Record<string, number | boolean | readonly (number | boolean)[] | WebGLTexture>;

/** Everything that a draw depends on. It inherits nothing from the draw before it. */
export interface Draw {
  readonly shader: Shader;
  readonly uniforms: Uniforms;
  /** Null is the canvas. */
  readonly to: WebGLFramebuffer | null;
  readonly viewport: Size;
  readonly area: Rect;
  /** What the vertex shader makes, if not one triangle over the viewport. */
  readonly geometry?: { readonly kind: 'POINTS' | 'TRIANGLES'; readonly vertices: number };
}

const RESTORE_PATIENCE_MS = 10_000;

/** One WebGL2 context and the programs compiled for it. It emits `lost` and `restored`. */
export class Device extends EventTarget {
  /** Goes up when the context is lost or restored. Whatever was made under an earlier number is gone. */
  epoch = 0;
  #lostAt: number | undefined;
  /** How much of the step pass fits a slice here, as last measured. */
  texelsPerSlice = 0;
  /** The slices, of any work, whose fences have not been seen yet. */
  slicesUnseen = 0;
  /** What the fields on this device take now, and how much they may take once the driver has run out of memory. */
  fieldBytes = 0;
  safeFieldBytes = Infinity;
  readonly lateness = new Lateness();
  readonly gl: WebGL2RenderingContext;
  readonly renderer: string;
  readonly maxTextureSize: number;
  readonly maxPointSize: number;
  #programs: Programs;

  /** A canvas without alpha is cheaper to show, but nothing shows through it. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, alpha = false) {
    super();
    const gl = canvas.getContext('webgl2', {
      alpha,
      antialias: false,
      depth: false,
      powerPreference: 'high-performance',
    }) as WebGL2RenderingContext | null;
    if (!gl) {
      throw new LifeError(
        'no-webgl2',
        'Bitglider needs WebGL2, which this browser does not offer. Turn on graphics acceleration in its settings, or try another browser.',
      );
    }
    this.gl = gl;
    this.#programs = new Programs(gl);
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    this.renderer = gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.maxPointSize = gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)[1];
    gl.enable(gl.SCISSOR_TEST);

    canvas.addEventListener('webglcontextlost', (event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.#lostAt = performance.now();
      this.fieldBytes = 0;
      this.epoch++;
      this.dispatchEvent(new Event('lost'));
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#lostAt = undefined;
      this.#programs = new Programs(gl);
      this.epoch++;
      gl.enable(gl.SCISSOR_TEST);
      this.dispatchEvent(new Event('restored'));
    });
  }

  /** Whether another field may be tried, by what is known of the memory. */
  hasRoomFor(bytes: number): boolean {
    return this.fieldBytes + bytes <= this.safeFieldBytes;
  }

  /** Whether what was made in an epoch still exists. */
  holds(epoch = this.epoch): boolean {
    return epoch === this.epoch && !this.#lostAt && !this.gl.isContextLost();
  }

  checkHolds(epoch = this.epoch): void {
    if (!this.holds(epoch)) throw new LifeError('context-lost', 'The browser has reset the GPU and not given it back.');
  }

  /** Resolves when the context can be used, and rejects once the browser has kept it for long. */
  async ready(signal?: AbortSignal): Promise<void> {
    while (!this.holds() && performance.now() - (this.#lostAt ?? Infinity) < RESTORE_PATIENCE_MS) {
      signal?.throwIfAborted();
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    this.checkHolds();
  }

  draw({ shader, uniforms, to, viewport, area, geometry }: Draw): void {
    const { gl } = this;
    const program = this.#programFor(shader);
    gl.useProgram(program.program);
    for (const name in program.uniformSetters) {
      const value = uniforms[name];
      if (value === undefined) throw new Error(`The uniform ${name} was not given.`);
      // Small fields are limited by calls. A program keeps its numbers, but texture units are shared.
      if (value instanceof WebGLTexture || !isSame(value, program.values[name])) program.uniformSetters[name](value);
      program.values[name] = value;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, to);
    gl.viewport(0, 0, viewport.width, viewport.height);
    gl.scissor(area.x, area.y, area.width, area.height);
    gl.drawArrays(gl[geometry?.kind ?? 'TRIANGLES'], 0, geometry?.vertices ?? 3);
  }

  /** Sets some texels of an integer texture. */
  fill(to: WebGLFramebuffer, area: Rect, texel: number[]): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, to);
    gl.scissor(area.x, area.y, area.width, area.height);
    gl.clearBufferuiv(gl.COLOR, 0, texel);
  }

  /** Copies texels between framebuffers of one format. */
  blit(from: WebGLFramebuffer, source: Rect, to: WebGLFramebuffer, target: Rect = source): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.scissor(target.x, target.y, target.width, target.height);
    gl.blitFramebuffer(...sides(source), ...sides(target), gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /** Compiles a large shader ahead of its first draw, without blocking the page where the browser can. */
  async prepare(shader: Shader): Promise<void> {
    const { epoch } = this;
    while (!this.#programs.isReady(shader)) await this.#pause(epoch);
    this.#programFor(shader);
  }

  get linksInParallel(): boolean {
    return this.#programs.linksInParallel;
  }

  /** Frees a shader's program. Using the shader again would compile it again. */
  forget(shader: Shader): void {
    this.#programs.delete(shader);
  }

  /** Resolves once the GPU has done everything sent so far. */
  async finished(): Promise<void> {
    const { gl, epoch } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
    gl.flush();
    do await this.#pause(epoch);
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED);
    gl.deleteSync(fence);
  }

  async #pause(epoch: number): Promise<void> {
    await shortPause();
    this.checkHolds(epoch);
  }

  #programFor(shader: Shader): Program {
    const program = this.#programs.get(shader);
    if (typeof program !== 'string') return program;
    this.checkHolds();
    throw new LifeError('gpu-failure', `${this.renderer} could not compile a shader.\n${program}`);
  }
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || (Array.isArray(a) && Array.isArray(b) && a.every((each, index) => each === b[index]));
}

/** Left, top, right and bottom, as shaders and blits take a rectangle. */
export function sides({ x, y, width, height }: Rect): [number, number, number, number] {
  return [x, y, x + width, y + height];
}
