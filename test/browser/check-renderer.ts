import { beforeAll, expect, inject } from 'vitest';
import { offscreenDevice } from '../../src/gpu/gl/offscreen.ts';

// A wrong flag falls back without a word. With no renderer asked for, there is nothing to check.
const asked = inject('renderer');
if (asked) beforeAll(() => expect(offscreenDevice().renderer).toMatch(new RegExp(asked)));
