import type { Look } from '../../storage/kept.ts';
import type { Session } from '../session.ts';

export function lookOf({ board, theme }: Session): Look {
  return { ...board.camera.pose, theme: theme.peek() };
}
