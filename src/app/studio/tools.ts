import type { Drag, PointerTool } from '../../board/gestures.ts';
import { centredOn } from '../../editor/clip.ts';
import { type Stroke, unit } from '../../editor/stroke.ts';
import { contains, type Point, union } from '../../life/rect.ts';
import { extentOf } from '../../life/surface.ts';
import type { Studio } from './studio.ts';

/** A finger draws only once it has moved this far or lifted, since it may be the first of a pinch. */
const TOUCH_SLOP = 8;
const PEN_ERASER = 5;

/** What a press on the field does. */
export function pointerTool(studio: Studio): PointerTool {
  const { session, selection } = studio;
  const { board } = session;
  const { camera } = board;
  let isDragging = false;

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
    return { move };
  }

  function draw(at: Point, event: PointerEvent): Drag | undefined {
    const first = camera.cellAt(at);
    if (!contains(extentOf(session.run.setup.surface), unit(first))) return undefined;
    const begin = (): Stroke => studio.stroke(first, studio.tool.peek() === 'erase' || event.button === PEN_ERASER);
    let stroke = event.pointerType === 'touch' ? undefined : begin();
    return {
      move(to): void {
        if (Math.hypot(to.x - at.x, to.y - at.y) > TOUCH_SLOP) stroke ??= begin();
        stroke?.to(camera.cellAt(to));
      },
      end: () => (stroke ??= begin()),
    };
  }

  function select(at: Point): Drag {
    const first = camera.cellAt(at);
    const area = selection.area.peek();
    if (area && contains(area, unit(first))) return moveSelection(first, area);
    selection.select(undefined);
    return { move: (to) => selection.select(union(unit(first), unit(camera.cellAt(to)))) };
  }

  function moveSelection(first: Point, from: Point): Drag {
    let lifted: Promise<void> | undefined;
    return {
      move(to): void {
        const { x, y } = camera.cellAt(to);
        if (x !== first.x || y !== first.y) lifted ??= selection.lift();
        lifted?.then(() => selection.moveFloating(() => ({ x: from.x + x - first.x, y: from.y + y - first.y })));
      },
      end: () => lifted?.then(() => selection.setDown()),
      cancel: () => lifted?.then(() => selection.cancel()),
    };
  }

  /** A mouse sets the cells down where it clicks. A finger only moves them, since it hides where they would land. */
  function placeFloating(at: Point, event: PointerEvent): Drag {
    const move = (to: Point): void => selection.moveFloating((clip) => centredOn(clip, camera.cellAt(to)));
    move(at);
    return { move, end: () => event.pointerType !== 'touch' && selection.setDown() };
  }

  function dragFor(at: Point, event: PointerEvent): Drag | undefined {
    const tool = studio.tool.peek();
    if (selection.floating.peek()) return placeFloating(at, event);
    return tool === 'pan' ? undefined : tool === 'select' ? select(at) : draw(at, event);
  }

  board.canvas.addEventListener('lostpointercapture', () => (isDragging = false));
  return {
    press(at, event): Drag | undefined {
      isDragging = true;
      if (session.face.peek() === 'demo') return undefined;
      const [cell, before] = [camera.cellAt(at), studio.pointed.peek()];
      studio.pointed.value = cell;
      studio.cursor.value = undefined;
      // A finger cannot hover, so while fates are explained its first tap on a cell only points at it.
      const onlyPoints = event.pointerType === 'touch' && studio.explaining.peek() && !selection.floating.peek();
      if (onlyPoints && (cell.x !== before?.x || cell.y !== before.y)) return undefined;
      return pressMinimap(at) ?? dragFor(at, event);
    },
    hover(at): void {
      const cell = at && camera.cellAt(at);
      const before = studio.pointed.peek();
      if (cell?.x !== before?.x || cell?.y !== before?.y) studio.pointed.value = cell;
      if (cell && !isDragging && !selection.floating.peek()?.liftedFrom)
        selection.moveFloating((clip) => centredOn(clip, cell));
    },
  };
}
