import { ReferenceEngine } from '../../src/reference/engine.ts';
import { describeContract } from './contract.ts';

describeContract('the reference engine', () => new ReferenceEngine());
