import stepSource from '../../../shaders/step.frag.glsl?raw';
import stepVertexSource from '../../../shaders/step.vert.glsl?raw';
import type { RuleProgram } from '../../kernel/program.ts';
import { type Shape, shapeOf, type Unrolled, type Unrolling, unroll } from '../../kernel/unroll.ts';
import { type Shader, shader } from '../gl/shader.ts';
import { Slicer } from '../gl/slices.ts';

/** The step shader for one rule. */
export interface Kernel extends Unrolling {
  readonly rule: RuleProgram;
  readonly shape: Shape;
  readonly shader: Shader;
  /** The size of the source, by which the time to compile it goes. */
  readonly statements: number;
  /** Knows how fast this kernel runs. */
  readonly slicer: Slicer;
  /** The same shader, but counting, once that has been wanted. */
  counting?: { readonly shader: Shader; readonly isCorrect: Promise<boolean> };
}

export function buildKernel(rule: RuleProgram, unrolling: Unrolling): Kernel {
  const shape = shapeOf(rule, unrolling);
  const step = stepShader(rule, shape, unroll(rule, shape, unrolling), shape.bands * shape.planes);
  const statements = step.fragment.replace(/\/\/.*/g, '').split(';').length - 1;
  return { ...unrolling, rule, shape, shader: step, statements, slicer: new Slicer() };
}

export function stepShader(rule: RuleProgram, shape: Shape, unrolled: Unrolled, targets: number): Shader {
  const defines = {
    BANDS: shape.bands,
    TARGETS: targets,
    STROBES: rule.strobes,
    LOOPS_PER_GENERATION: unrolled.loopsPerGeneration,
  };
  return shader(stepSource, { vertex: stepVertexSource, defines, parts: { counting: '', ...unrolled.parts } });
}
