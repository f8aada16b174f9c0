import type { Life } from '../api/life.ts';
import { wholeOf } from '../life/surface.ts';
import type { Run } from '../run/run.ts';

const METHODS = [
  ...['place', 'randomize', 'write', 'clear', 'step', 'goTo', 'populations', 'settle', 'census', 'findPeriod'],
  ...['population', 'bounds', 'read', 'toRle', 'save'],
] as const satisfies (keyof Life)[];

export const NEEDS_OTHER_FILES = '<bit-glider> needs the files element-*.js beside element.js for this.';

/** The `Life` of an element's run. Its methods are loaded with the first call, and take effect in the order made. */
export function lifeOf(run: Run, warnings: readonly string[] = []): Life {
  const { surface, rule } = run.setup;
  const { width, height, edges } = surface;
  let loaded: Promise<Life> | undefined;
  const call = async (name: (typeof METHODS)[number], values: unknown[]): Promise<unknown> => {
    loaded ??= import('../api/life.ts').then(
      ({ Life }) => new Life(run, wholeOf(surface)),
      () => Promise.reject(new Error(NEEDS_OTHER_FILES)),
    );
    const given = values.map(copyOf);
    const life = await loaded;
    return Reflect.apply(life[name], life, given);
  };
  return {
    ...Object.fromEntries(METHODS.map((name) => [name, (...values: unknown[]) => call(name, values)])),
    ...{ width, height, edges, rule: rule.name, warnings },
    get generation(): number {
      return run.generation;
    },
    // The field is the element's, which frees it when it is removed.
    dispose(): void {},
  } as Life;
}

/** The caller may go on to change what it has passed. A pattern never changes. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return structuredClone(value);
  return value?.constructor === Object && !('cells' in (value as object)) ? { ...value } : value;
}
