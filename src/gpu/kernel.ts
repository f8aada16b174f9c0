import patchesSource from '../../shaders/patches.vert.glsl?raw';
import stepSource from '../../shaders/step.frag.glsl?raw';
import type { RuleProgram } from '../kernel/program.ts';
import { type Unrolling, unroll } from '../kernel/unroll.ts';
import { type Shader, shader } from './shader.ts';
import { Slicer } from './slices.ts';

/** The step shader for one rule. */
export interface Kernel extends Unrolling {
  readonly rule: RuleProgram;
  readonly overAll: Shader;
  readonly overAwake: Shader;
  /** Knows how fast this kernel runs. */
  readonly slicer: Slicer;
}

export function buildKernel(rule: RuleProgram, unrolling: Unrolling): Kernel {
  const options = { defines: { TARGETS: unrolling.targets, STROBES: rule.strobes }, parts: unroll(rule, unrolling) };
  return {
    ...unrolling,
    rule,
    overAll: shader(stepSource, options),
    overAwake: shader(stepSource, { ...options, vertex: patchesSource }),
    slicer: new Slicer(),
  };
}
