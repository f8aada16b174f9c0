import { budgetOf } from '../../src/engine/budget.ts';
import { GpuEngine } from '../../src/gpu/engine.ts';
import { offscreenDevice } from '../../src/gpu/gl/offscreen.ts';
import { describeContract } from '../engine/contract.ts';

describeContract('the GPU engine', () => new GpuEngine(offscreenDevice(), budgetOf()));
