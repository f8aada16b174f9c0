import { THEME_NAMES } from '../../board/themes.ts';
import { runOf } from '../../engine/saved-run.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import { readFragment } from '../../storage/link.ts';
import type { ViewState } from '../../storage/stored-values.ts';
import type { Session } from '../session.ts';
export function showAsSeen({ board, theme }: Session, view: ViewState): void {
  theme.value = THEME_NAMES.find((name) => name === view.theme) ?? 'classic';
  board.camera.moveTo(view);
  board.camera.arrive();
  board.redraw();
}

export async function openLink(session: Session, fragment: string, options: Required<ProgressOptions>): Promise<void> {
  const { opening, generation, look } = await readFragment(fragment, options);
  await session.open(runOf(opening), options, { prepare: ({ run }) => run.goTo(generation, options) });
  showAsSeen(session, look);
}
