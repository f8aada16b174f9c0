import seamSource from '../../shaders/seam.frag.glsl?raw';
import type { RuleProgram } from '../kernel/program.ts';
import { between, type Rect } from '../life/rect.ts';
import type { Field } from './field.ts';
import { GHOST_DEPTH, type Layout, STAGGER, TILE } from './layout.ts';
import { repaintTiles } from './paint.ts';
import { shader } from './shader.ts';
import type { Work } from './slices.ts';

const SEAM = shader(seamSource);
/** What a tile of ghosts costs, beside a tile of the step pass. */
const GHOST_COST = 4;
const EVERYWHERE = [-(2 ** 28), -(2 ** 28), 2 ** 28, 2 ** 28];

/**
 * How many generations one refresh of the ghosts lasts. Ghosts evolve like the cells that they copy, unless a twist
 * mirrors them under a rule that minds, or the surface has corners where the plane cannot be laid flat.
 */
export function ghostDepth({ surface, ghosts }: Layout, rule: RuleProgram): number {
  if (!ghosts.x && !ghosts.y) return Infinity;
  return surface.edges === 'torus' || (surface.edges === 'klein' && rule.mirrorSymmetric) ? GHOST_DEPTH : 1;
}

/** Joins the edges that REPEAT cannot: odd sizes, shifts and twists. */
export function* refreshGhosts(field: Field, rule: RuleProgram): Work {
  const depth = ghostDepth(field.layout, rule);
  const areas = margins(field.layout);
  if (areas.length > 0) {
    const { edges, twist, shiftX = 0, shiftY = 0 } = field.layout.surface;
    const uniforms = {
      ...field.uniforms(),
      u_depth: depth,
      u_shift: [shiftX, shiftY],
      u_mirror: [edges === 'cross' || twist === 'horizontal', edges === 'cross' || twist === 'vertical'],
      u_sphere: edges === 'sphere',
    };
    const place = { u_corner: field.origin.map((at) => -at), u_clip: EVERYWHERE };
    repaintTiles(field, { shader: SEAM, uniforms }, place, areas);
  }
  field.ghostsLeft = depth;
  yield areas.reduce((tiles, { width, height }) => tiles + width * height * GHOST_COST, 0);
}

function margins({ surface, origin, tiles, ghosts }: Layout): Rect[] {
  const right = Math.floor((origin.x + surface.width - STAGGER) / TILE.width);
  const bottom = Math.floor((origin.y + surface.height) / TILE.height);
  const upright = [between(0, 0, origin.x / TILE.width, tiles.height), between(right, 0, tiles.width, tiles.height)];
  const level = [between(0, 0, tiles.width, origin.y / TILE.height), between(0, bottom, tiles.width, tiles.height)];
  return [...(ghosts.x ? upright : []), ...(ghosts.y ? level : [])];
}
