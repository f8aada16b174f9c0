import type { Budget } from '../engine/budget.ts';
import type { Engine } from '../engine/engine.ts';
import { connect } from '../hashlife/connection.ts';
import { HashLifeEngine } from '../hashlife/engine.ts';
import { RemoteUniverse } from '../hashlife/remote.ts';

// All that only HashLife needs is reached from here, so that it is loaded on first need.

export { SamplePainter } from '../gpu/view/sample-painter.ts';

export async function makeHashLife(budget: Budget): Promise<Engine> {
  return new HashLifeEngine(new RemoteUniverse(await connect(), budget.hashLife));
}
