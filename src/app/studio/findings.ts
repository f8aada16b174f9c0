import type { Identity } from '../../editor/describe.ts';
import type { Settlement, Species } from '../../life/census.ts';
import type { Run } from '../../run/run.ts';

/** What Settle or Census found, and of which field. It holds until that is changed. */
export interface Findings {
  readonly of: Run['setup'];
  readonly generation: number;
  readonly settlement?: Settlement | 'gave up';
  readonly census?: readonly Species[];
}

/** The same for Identify. */
export interface Verdict {
  readonly of: Run['setup'];
  readonly identity: Identity;
}
