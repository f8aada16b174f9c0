import type { Drag, PointerTool } from '../../board/gestures.ts';
import { cellAt } from '../../board/pointing.ts';
import { type Clip, centredOn } from '../../editor/clip.ts';
import { LEAST_DRAWING_ZOOM, type Stroke, unit } from '../../editor/stroke.ts';
import { contains, type Point, union } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import { notify } from '../notices.ts';
import type { Studio } from './studio.ts';

/**
 * A finger may be the first of a pinch. So it draws only once it has lifted, or has moved some CSS pixels and been alone
 * for a while. If a second one comes later than that, but still soon, what it drew is taken back.
 */
const TOUCH = { slop: 8, aloneMs: 200, pinchMs: 1000 };
const PEN_ERASER = 5;
/** A pointer that stands still for this long is aiming, and not on its way. */
const REST_MS = 150;

/** What a press on the field does. */
export function pointerTool(studio: Studio): PointerTool {
  const { session, selection } = studio;
  const { board } = session;
  const { camera } = board;
  let isDragging = false;
  let carried: { aim: Point; clip?: Clip; at: number } | undefined;

  function pressMinimap(at: Point): Drag | undefined {
    const { minimap } = board;
    if (!minimap || !contains(minimap.place, unit(at))) return undefined;
    const { place, view } = minimap;
    const move = ({ x, y }: Point): void => {
      const zoom = view.scale / camera.ratio;
      camera.moveTo({ x: view.x + (x - place.x) / zoom, y: view.y + (y - place.y) / zoom, zoom: camera.goal.zoom });
      board.redraw();
    };
    move(at);
    return { move, movesCamera: true };
  }

  function draw(at: Point, event: PointerEvent): Drag | undefined {
    const first = cellAt(camera, at);
    if (!contains(extentOf(session.run.setup.surface), unit(first))) return undefined;
    if (camera.pose.zoom < LEAST_DRAWING_ZOOM) return void notify({ kind: 'info', text: 'Zoom in to draw.' });
    const begin = (): Stroke => studio.stroke(first, studio.tool.peek() === 'erase' || event.button === PEN_ERASER);
    if (event.pointerType === 'touch') return drawByFinger(at, begin);
    const stroke = begin();
    return { move: (to) => stroke.to(cellAt(camera, to)) };
  }

  function drawByFinger(at: Point, begin: () => Stroke): Drag {
    const pressedAt = performance.now();
    const path: Point[] = [];
    let stroke: Stroke | undefined;
    let isAlone = false;
    const catchUp = (): void => {
      if (!isAlone || (!stroke && path.length === 0)) return;
      stroke ??= begin();
      for (const cell of path.splice(0)) stroke.to(cell);
    };
    const trust = (): void => {
      isAlone = true;
      catchUp();
    };
    // Taking a stroke back would not bring back what it had made impossible to redo.
    const timer = setTimeout(trust, session.canRedo.peek() ? TOUCH.pinchMs : TOUCH.aloneMs);
    return {
      move(to): void {
        if (stroke || path.length > 0 || Math.hypot(to.x - at.x, to.y - at.y) > TOUCH.slop)
          path.push(cellAt(camera, to));
        catchUp();
      },
      end(): void {
        stroke ??= begin();
        trust();
      },
      cancel(): void {
        clearTimeout(timer);
        if (stroke && performance.now() - pressedAt < TOUCH.pinchMs) studio.takeBack(stroke);
      },
    };
  }

  function select(at: Point): Drag {
    const first = cellAt(camera, at);
    const area = selection.area.peek();
    if (area && contains(area, unit(first))) return moveSelection(first, area);
    selection.select(undefined);
    return { move: (to) => selection.select(union(unit(first), unit(cellAt(camera, to)))) };
  }

  function moveSelection(first: Point, from: Point): Drag {
    let lifted: Promise<void> | undefined;
    return {
      move(to): void {
        const { x, y } = cellAt(camera, to);
        if (x !== first.x || y !== first.y) lifted ??= selection.lift();
        lifted?.then(() => selection.moveFloating(() => ({ x: from.x + x - first.x, y: from.y + y - first.y })));
      },
      end: () => lifted?.then(() => selection.setDown()),
      cancel: () => lifted?.then(() => selection.cancel()),
    };
  }

  /** A mouse sets the cells down where it clicks. A finger only moves them, since it hides where they would land. */
  function placeFloating(at: Point, event: PointerEvent): Drag {
    const move = (to: Point): void => selection.moveFloating((clip) => centredOn(clip, cellAt(camera, to)));
    move(at);
    return { move, end: () => event.pointerType !== 'touch' && selection.setDown() };
  }

  function dragFor(at: Point, event: PointerEvent): Drag | undefined {
    const tool = studio.tool.peek();
    if (selection.floating.peek()) return placeFloating(at, event);
    return tool === 'pan' ? undefined : tool === 'select' ? select(at) : draw(at, event);
  }

  /** Pasted cells follow the pointer. If it leaves for a button, they go back to where it last rested. */
  function carryFloating(cell: Point | undefined): void {
    const floating = selection.floating.peek();
    if (!floating || floating.liftedFrom) return;
    const { clip } = floating;
    const now = performance.now();
    const hasRested = clip !== carried?.clip || now - carried.at > REST_MS;
    const aim = hasRested || !carried ? clip : carried.aim;
    selection.moveFloating(() => (cell ? centredOn(clip, cell) : aim));
    carried = { aim, clip: selection.floating.peek()?.clip, at: now };
  }

  board.canvas.addEventListener('lostpointercapture', () => (isDragging = false));
  return {
    press(at, event): Drag | undefined {
      isDragging = true;
      if (session.face.peek() === 'demo') return undefined;
      const [cell, before] = [cellAt(camera, at), studio.pointed.peek()];
      studio.pointed.value = cell;
      studio.cursor.value = undefined;
      // A finger cannot hover, so while fates are explained its first tap on a cell only points at it.
      const onlyPoints = event.pointerType === 'touch' && studio.explaining.peek() && !selection.floating.peek();
      if (onlyPoints && (cell.x !== before?.x || cell.y !== before.y)) return undefined;
      return pressMinimap(at) ?? dragFor(at, event);
    },
    hover(at): void {
      const cell = at && cellAt(camera, at);
      const before = studio.pointed.peek();
      if (cell?.x !== before?.x || cell?.y !== before?.y) studio.pointed.value = cell;
      if (!isDragging) carryFloating(cell);
    },
  };
}
