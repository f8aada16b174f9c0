import { effect } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { unit } from '../../editor/stroke.ts';
import { LEAST_EXPLAINED_ZOOM, type Reading } from './explanation.ts';
import { markArea, markFates, markFloating, markMinimap, markNeighbours } from './marks.ts';
import type { Studio } from './studio.ts';

/** What is drawn over the field and is not part of it. It is hidden while empty, which spares the compositor. */
export function Overlay({ studio }: { studio: Studio }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const redraw = (): void => {
      if (canvas.current) draw(canvas.current, studio);
    };
    const unmounted = new AbortController();
    studio.session.board.on('drawn', redraw, unmounted.signal);
    const stop = effect(redraw);
    return () => {
      stop();
      unmounted.abort();
    };
  }, [studio]);
  return <canvas class="overlay" ref={canvas} />;
}

function draw(canvas: HTMLCanvasElement, studio: Studio): void {
  const { selection, cursor, session } = studio;
  const { camera, minimap } = session.board;
  const pen = canvas.getContext('2d');
  canvas.hidden = ![selection.area.value, selection.floating.value, cursor.value, fatesOf(studio), minimap].some(
    Boolean,
  );
  if (canvas.hidden || !pen) return;

  const { width, height } = camera.view;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  markView(pen, studio);
  if (minimap) markMinimap(pen, camera, minimap);
}

function fatesOf({ explaining, explanation, session }: Studio): Reading | undefined {
  const reading = explanation.reading.value;
  return explaining.value && session.board.camera.pose.zoom >= LEAST_EXPLAINED_ZOOM ? reading : undefined;
}

/** Draws the fates, the selection and the cursor on a canvas of the view's size, and leaves its pen in CSS pixels. */
export function markView(pen: CanvasRenderingContext2D, studio: Studio): void {
  const { camera, theme } = studio.session.board;
  const [area, floating, cursor] = [studio.selection.area.value, studio.selection.floating.value, studio.cursor.value];
  const fates = fatesOf(studio);
  const pointed = fates && (cursor ?? studio.pointed.value);
  pen.scale(camera.ratio, camera.ratio);
  if (fates && pointed) markNeighbours(pen, camera, fates, pointed);
  if (fates) markFates(pen, camera, fates, theme.light);
  if (area) markArea(pen, camera, area);
  if (floating) markFloating(pen, camera, floating.clip);
  if (cursor) markArea(pen, camera, unit(cursor), { tint: 0.25 });
}
