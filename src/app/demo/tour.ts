import { effect } from '@preact/signals';
import type { Opening } from '../../engine/change.ts';
import { runOf } from '../../engine/saved-run.ts';
import { extentOf } from '../../life/surface.ts';
import { cellsPerMs, largestTorus } from '../../run/capacity.ts';
import { report } from '../notices.ts';
import type { Session } from '../session.ts';
import { ACTS, type Act } from './acts.ts';
import { caption, curtain } from './caption.ts';
import { isStagnant } from './stagnation.ts';

const FADE_MS = 700;
const SIDES = [16384, 8192, 4096, 2048];
/** What a generation of the largest field may take. Its scene shows 20 a second. */
const MS_PER_GENERATION = 30;
const CLOSEST_ZOOM = 24;

/** While the demo is touring, moves on to the next scene whenever one has stagnated or had its time. */
export function startTour(session: Session): void {
  const { board } = session;
  let next = 0;
  let act: Act | undefined;
  let changing = false;
  let largestSide: number | undefined;
  const isOn = (): boolean => session.touring.value && session.face.value === 'demo';

  async function moveOn(): Promise<void> {
    changing = curtain.value = true;
    try {
      await new Promise((resolve) => setTimeout(resolve, FADE_MS));
      largestSide ??= await largestSmoothSide(session);
      const coming = ACTS[next++ % ACTS.length]({ screen: board.camera.screen, largestSide });
      if (!(await openScene(session, coming.opening, isOn))) return;
      act = coming;
      session.frame({ area: extentOf(coming.opening.start.surface) }, { glide: false });
      session.theme.value = act.theme;
      session.speed.value = act.speed;
      caption.value = act.caption;
      session.start();
    } catch (error) {
      session.touring.value = false;
      report(error);
    } finally {
      changing = curtain.value = false;
    }
  }

  effect(() => {
    if (!isOn()) caption.value = undefined;
    const samples = session.work.value?.populations.samples.value ?? [];
    if (!isOn() || changing) return;
    const isOver = act && session.generation.peek() >= act.seconds * act.speed;
    if (isOver || isStagnant(samples.map(({ population }) => population))) moveOn();
  });

  let zoomed = { act, share: 0, at: 0 };
  board.on('drawn', () => {
    if (!act?.zoomsOut || !isOn() || changing) return;
    const now = performance.now();
    const share = zoomed.act === act ? zoomed.share + Math.min(now - zoomed.at, 500) / (act.seconds * 1000) : 0;
    zoomed = { act, share, at: now };
    const { width, height } = board.camera.screen;
    const area = extentOf(act.opening.start.surface);
    const farthest = Math.max(width, height) / area.width;
    session.frame(
      { area, zoom: CLOSEST_ZOOM * (farthest / CLOSEST_ZOOM) ** Math.min(1, share * 1.15) },
      { glide: false },
    );
    if (share >= 1) moveOn();
  });
}

/** False if the user has stepped in meanwhile, and then the field that they see stays. */
async function openScene(session: Session, opening: Opening, isOn: () => boolean): Promise<boolean> {
  const stop = new AbortController();
  const { signal } = stop;
  const prepare = (): void => {
    if (!isOn()) stop.abort();
  };
  try {
    await session.open(runOf(opening), { signal, onProgress: () => {} }, { forgets: true, prepare });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return !signal.aborted;
}

async function largestSmoothSide({ board: { gpu }, run, budget }: Session): Promise<number> {
  const speed = await cellsPerMs(run);
  const runsSmoothly = (side: number): boolean =>
    side ** 2 <= speed * MS_PER_GENERATION && side <= largestTorus(gpu, budget.growth);
  return SIDES.find(runsSmoothly) ?? SIDES[SIDES.length - 1];
}
