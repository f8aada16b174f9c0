import type { ViewState } from '../../storage/stored-values.ts';
import type { Session } from '../session.ts';

export function viewStateOf({ board, theme }: Session): ViewState {
  return { ...board.camera.goal, theme: theme.peek() };
}
