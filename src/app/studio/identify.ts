import type { Identity } from '../../editor/describe.ts';
import { FEW_CELLS } from '../../editor/live-cells.ts';
import { readCells } from '../../engine/reading.ts';
import { hasCode } from '../../life/error.ts';
import type { Cycle } from '../../life/period.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import { UNBOUNDED } from '../../life/surface.ts';
import type { Inspector } from '../../run/run.ts';
import type { Session } from '../session.ts';
import { withScratchRun } from './scratch.ts';

const SEARCHED_GENERATIONS = 10_000;
/** Nearly every spaceship that is known has a shorter period. */
const LONGEST_FLIGHT = 200;

const flies = (cycle?: Cycle): boolean => cycle !== undefined && (cycle.dx !== 0 || cycle.dy !== 0);

export async function identify(
  session: Session,
  field: Inspector,
  options: Required<ProgressOptions>,
): Promise<Identity> {
  const cycle = await field.findCycle(SEARCHED_GENERATIONS, options);
  const { surface, generation } = field.setup;
  const isPlain = cycle && cycle.since <= generation && (flies(cycle) || cycle.period === 1);
  const ship =
    isPlain || surface.edges === 'unbounded' ? undefined : await shipWithoutEdges(session, field, options.signal);
  return { cycle, ship, searched: SEARCHED_GENERATIONS };
}

/** How the pattern flies on the unbounded plane, if it is a spaceship there from now on. */
async function shipWithoutEdges(session: Session, field: Inspector, signal: AbortSignal): Promise<Cycle | undefined> {
  const { bounds, population } = await field.measure(signal);
  if (!bounds || population > FEW_CELLS) return undefined;
  const start = { ...field.setup, surface: UNBOUNDED };
  const edits = [{ kind: 'stamp', cells: await readCells(field, bounds, { signal }), position: bounds }] as const;
  const cycle = await withScratchRun(session, { start, edits }, signal, (run) =>
    run.inspect(signal, (free) => free.findCycle(LONGEST_FLIGHT)),
  ).catch((error) => {
    // What spreads so far is no spaceship.
    if (hasCode(error, 'too-large')) return undefined;
    throw error;
  });
  return flies(cycle) && cycle?.since === start.generation ? cycle : undefined;
}
