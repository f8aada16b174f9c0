import { THEME_NAMES } from '../../board/themes.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import { Simulation } from '../../sim/simulation.ts';
import type { Kept } from '../../storage/kept.ts';
import { readFragment } from '../../storage/link.ts';
import type { Session } from '../session.ts';

/** The field that is on show stays until the other is whole. */
export async function reopen(session: Session, { run, look }: Kept, options: ProgressOptions): Promise<void> {
  const simulation = await Simulation.resume(session.board.device, session.budget, run, options);
  const { camera } = session.board;
  session.touring.value = false;
  session.show(simulation, { area: simulation.world.window });
  session.theme.value = THEME_NAMES.find((name) => name === look.theme) ?? 'classic';
  camera.moveTo(look);
  camera.arrive();
}

export async function openLink(session: Session, fragment: string, options: ProgressOptions): Promise<void> {
  await reopen(session, await readFragment(fragment, options), options);
}
