import type { Camera } from '../../board/camera.ts';
import { boxOf, slantOf, toScreen, visibleCells } from '../../board/pointing.ts';
import type { Clip } from '../../editor/clip.ts';
import { unit } from '../../editor/stroke.ts';
import type { Minimap } from '../../engine/picture.ts';
import { intersect, type Point, padded, type Rect } from '../../life/rect.ts';
import { Tree } from '../../life/tree.ts';
import type { Reading } from './explanation.ts';
import { SIGNS } from './fate-signs.ts';

/** A 2D canvas over the field, scaled to CSS pixels. */
type Pen = CanvasRenderingContext2D;

const ACCENT = '#3b9eff';
const MOST_PREVIEW_TILES = 256;

/** The corners of a cell in a honeycomb, before the slant, in sixths of its side. */
const HEXAGON = [
  [1, -1],
  [5, 1],
  [7, 5],
  [5, 7],
  [1, 5],
  [-1, 1],
];

function outlineOf(camera: Camera, cells: Rect): Path2D {
  const outline = new Path2D();
  const box = toScreen(camera, cells);
  // Far-off corners are pulled in, since a canvas draws huge rectangles badly.
  const near = intersect(box, padded({ x: 0, y: 0, ...camera.screen }, camera.screen.height));
  if (camera.view.isHexagonal && cells.width * cells.height === 1) {
    for (const [x, y] of HEXAGON) outline.lineTo(box.x + (x * box.width) / 6, box.y + (y * box.height) / 6);
    outline.closePath();
  } else if (near) outline.rect(near.x, near.y, near.width, near.height);
  return outline;
}

export function markArea(pen: Pen, camera: Camera, cells: Rect, { dashed = false, tint = 0.14 } = {}): void {
  pen.save();
  pen.transform(...slantOf(camera));
  pen.fillStyle = pen.strokeStyle = ACCENT;
  pen.lineWidth = 2;
  pen.setLineDash(dashed ? [6, 4] : []);
  const outline = outlineOf(camera, cells);
  pen.stroke(outline);
  pen.globalAlpha = tint;
  pen.fill(outline);
  pen.restore();
}

export function markFloating(pen: Pen, camera: Camera, clip: Clip): void {
  markArea(pen, camera, clip, { dashed: true, tint: 0.08 });
  if (clip.cells instanceof Tree) return;
  const corner = toScreen(camera, unit(clip));
  const { width: zoom } = corner;
  pen.save();
  pen.transform(...slantOf(camera));
  pen.fillStyle = ACCENT;
  // Of a large pattern the occupied tiles are shown, which is all that the eye could make out.
  const tiles = clip.cells.tileRows().flat();
  if (tiles.length > MOST_PREVIEW_TILES) {
    pen.globalAlpha = 0.4;
    for (const { x, y } of tiles) pen.fillRect(corner.x + x * zoom, corner.y + y * zoom, 64 * zoom, 64 * zoom);
  } else {
    clip.cells.forEachRun((x, y, length) =>
      pen.fillRect(corner.x + x * zoom, corner.y + y * zoom, Math.max(length * zoom, 1), Math.max(zoom, 1)),
    );
  }
  pen.restore();
}

export function markMinimap(pen: Pen, camera: Camera, { place, view }: Minimap): void {
  const zoom = view.scale / camera.ratio;
  const { x, y, width, height } = visibleCells(camera);
  pen.save();
  pen.clearRect(place.x, place.y, place.width, place.height);
  pen.strokeStyle = '#80858f';
  pen.strokeRect(place.x - 0.5, place.y - 0.5, place.width + 1, place.height + 1);
  pen.beginPath();
  pen.rect(place.x, place.y, place.width, place.height);
  pen.clip();
  pen.strokeStyle = ACCENT;
  pen.lineWidth = 2;
  pen.strokeRect(
    place.x + (x - view.x) * zoom - 1,
    place.y + (y - view.y) * zoom - 1,
    width * zoom + 2,
    height * zoom + 2,
  );
  pen.restore();
}

export function markNeighbours(pen: Pen, camera: Camera, { explainer }: Reading, cell: Point): void {
  for (const { x, y } of explainer.neighbours)
    markArea(pen, camera, unit({ x: cell.x + x, y: cell.y + y }), { tint: 0.3 });
}

/** In each cell near life, its count of neighbours on the sign of its fate. */
export function markFates(pen: Pen, camera: Camera, { area, stateAt, explainer }: Reading, light: boolean): void {
  const corner = boxOf(camera, area);
  const [, , lean, pitch] = slantOf(camera);
  const scale = corner.width / 20;
  const shapes = new Map(Object.values(SIGNS).map((sign) => [sign, new Path2D(sign.path)]));
  pen.save();
  pen.translate(corner.x, corner.y);
  pen.scale(scale, scale);
  pen.font = `600 9px ${getComputedStyle(document.body).fontFamily}`;
  pen.textAlign = 'center';
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      const { kind, neighbours } = explainer.fateOf({ x: area.x + x, y: area.y + y }, stateAt);
      const sign = SIGNS[kind];
      if (!sign && (neighbours === 0 || kind === 'fades')) continue;
      const [left, top] = [(x + lean * y) * 20, pitch * y * 20];
      pen.translate(left, top);
      pen.fillStyle = sign?.colour ?? 'transparent';
      if (sign) pen.fill(shapes.get(sign) as Path2D);
      pen.fillStyle = sign ? '#000' : light ? '#5d6470' : '#a0a6b2';
      pen.fillText(String(neighbours), 10, kind === 'lonely' ? 12.3 : 13.3);
      pen.translate(-left, -top);
    }
  }
  pen.restore();
}
