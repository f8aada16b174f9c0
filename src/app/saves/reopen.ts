import { THEME_NAMES } from '../../board/themes.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import { Simulation } from '../../run/run.ts';
import { goTo } from '../../run/travel.ts';
import type { ViewState } from '../../storage/stored-values.ts';
import { readFragment } from '../../storage/link.ts';
import type { Session } from '../session.ts';

/** Puts a field that is whole in place of the one on show. */
export function showKept(session: Session, simulation: Simulation, look: ViewState): void {
  const { camera } = session.board;
  session.touring.value = false;
  session.show(simulation, { area: simulation.world.window });
  session.theme.value = THEME_NAMES.find((name) => name === look.theme) ?? 'classic';
  camera.moveTo(look);
  camera.arrive();
}

export async function openLink(session: Session, fragment: string, options: ProgressOptions): Promise<void> {
  const { opening, generation, look } = await readFragment(fragment, options);
  const simulation = await Simulation.open(session.board.device, session.budget, opening, options);
  try {
    await goTo(simulation, generation, options);
  } catch (error) {
    simulation.dispose();
    throw error;
  }
  showKept(session, simulation, look);
}
