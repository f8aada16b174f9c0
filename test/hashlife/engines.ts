import { budgetOf } from '../../src/engine/budget.ts';
import type { Opening } from '../../src/engine/change.ts';
import type { EngineChoice } from '../../src/engine/engine.ts';
import { HashLifeEngine } from '../../src/hashlife/engine.ts';
import { answer } from '../../src/hashlife/host.ts';
import { RemoteUniverse } from '../../src/hashlife/remote.ts';
import { ReferenceEngine } from '../../src/reference/engine.ts';
import { AutoEngine } from '../../src/run/auto-engine.ts';

/** HashLife on this thread, with every value copied as a message would be. */
export const makeHashLife = (bytes = 2 ** 26) =>
  new HashLifeEngine(new RemoteUniverse(async (request) => structuredClone(answer(structuredClone(request))), bytes));

export async function hashLifeWith(opening: Opening, bytes?: number) {
  const engine = makeHashLife(bytes);
  await engine.load(opening);
  return engine;
}

/** The reference engine stands in for the GPU. */
export const makeAuto = (choice?: EngineChoice, makers = {}) =>
  new AutoEngine(
    { gpu: () => new ReferenceEngine(), hashlife: async () => makeHashLife(), ...makers },
    budgetOf(),
    choice,
  );
