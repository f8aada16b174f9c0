import { effect } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { followPointer } from '../../board/gestures.ts';
import { minimapFor } from '../../board/minimap.ts';
import { wholeOf } from '../../life/surface.ts';
import type { Session } from '../session.ts';
import { followKeyboard } from './keyboard.ts';
import { Layout } from './layout.tsx';
import './studio.css';
import './small-screens.css';
import './dialogs/dialogs.css';
import { Studio } from './studio.ts';
import { pointerTool } from './tools.ts';

/** Wires the studio to the page's board and keys, and returns its controls. */
export function mountStudio(session: Session): FunctionComponent {
  const studio = new Studio(session);
  followPointer(session.board, pointerTool(studio));
  followKeyboard(studio);
  effect(() => {
    session.board.canvas.dataset.tool = studio.tool.value;
  });
  // The minimap of an endless field shows the pattern, wherever that was last counted.
  effect(() => {
    const { board, setup, count } = session;
    const area = (setup.value && wholeOf(setup.value.surface)) ?? count.value?.bounds;
    board.placeMinimap = () => minimapFor(board.camera, area);
    board.redraw();
  });
  return () => <Layout studio={studio} />;
}
