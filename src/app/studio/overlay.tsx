import { effect } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { unit } from '../../editor/stroke.ts';
import { type Explanation, LEAST_EXPLAINED_ZOOM } from './explanation.ts';
import { markArea, markFates, markFloating, markMinimap, markNeighbours } from './marks.ts';

/** What is drawn over the field and is not part of it. It is hidden while empty, which spares the compositor. */
export function Overlay({ explanation }: { explanation: Explanation }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const { board } = explanation.studio.session;
    const redraw = (): void => {
      if (canvas.current) draw(canvas.current, explanation);
    };
    const unmounted = new AbortController();
    board.on('drawn', redraw, unmounted.signal);
    const stop = effect(redraw);
    return () => {
      stop();
      unmounted.abort();
    };
  }, [explanation]);
  return <canvas class="overlay" ref={canvas} />;
}

function draw(canvas: HTMLCanvasElement, { studio, reading: { value: reading } }: Explanation): void {
  const { camera, minimap, theme } = studio.session.board;
  const [area, floating, cursor] = [studio.selection.area.value, studio.selection.floating.value, studio.cursor.value];
  const fates = studio.explaining.value && camera.pose.zoom >= LEAST_EXPLAINED_ZOOM ? reading : undefined;
  const pen = canvas.getContext('2d');
  canvas.hidden = !(area || floating || cursor || fates || minimap);
  if (canvas.hidden || !pen) return;

  const { width, height } = camera.view;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.scale(camera.ratio, camera.ratio);
  const pointed = fates && (cursor ?? studio.pointed.value);
  if (fates && pointed) markNeighbours(pen, camera, fates, pointed);
  if (fates) markFates(pen, camera, fates, theme.light);
  if (area) markArea(pen, camera, area);
  if (floating) markFloating(pen, camera, floating.clip);
  if (cursor) markArea(pen, camera, unit(cursor), { tint: 0.25 });
  if (minimap) markMinimap(pen, camera, minimap);
}
