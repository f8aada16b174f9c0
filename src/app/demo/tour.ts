import { effect } from '@preact/signals';
import { fits, layOut } from '../../gpu/layout.ts';
import { singleStepSpeed } from '../../gpu/tuning/speed.ts';
import { Simulation } from '../../run/run.ts';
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
      const simulation = await Simulation.open(board.device, session.budget, coming.opening);
      if (!isOn()) return await simulation.dispose();
      act = coming;
      session.show(simulation, { area: simulation.world.window });
      session.theme.value = act.theme;
      session.speed.value = act.speed;
      caption.value = act.caption;
      session.run();
    } catch (error) {
      session.touring.value = false;
      report(error);
    } finally {
      changing = curtain.value = false;
    }
  }

  effect(() => {
    if (!isOn()) caption.value = undefined;
    const samples = session.populations.samples.value;
    if (!isOn() || changing) return;
    const isOver = act && session.generation.peek() >= act.seconds * act.speed;
    if (isOver || isStagnant(samples.map(({ population }) => population))) moveOn();
  });

  let zoomed = { act, share: 0, at: 0 };
  board.addEventListener('frame', () => {
    if (!act?.zoomsOut || !isOn() || changing) return;
    const now = performance.now();
    const share = zoomed.act === act ? zoomed.share + Math.min(now - zoomed.at, 500) / (act.seconds * 1000) : 0;
    zoomed = { act, share, at: now };
    const { width, height } = board.camera.screen;
    const { window: area } = session.simulation.world;
    const farthest = Math.max(width, height) / area.width;
    session.frame(
      { area, zoom: CLOSEST_ZOOM * (farthest / CLOSEST_ZOOM) ** Math.min(1, share * 1.15) },
      { glide: false },
    );
    if (share >= 1) moveOn();
  });
}

async function largestSmoothSide({ simulation: { device, world }, budget }: Session): Promise<number> {
  const cellsPerMs = await singleStepSpeed(device, world.kernels.kernel);
  const limits = { maxTextureSize: device.maxTextureSize, memoryBudget: budget.growth };
  const runsSmoothly = (side: number): boolean =>
    side ** 2 <= cellsPerMs * MS_PER_GENERATION &&
    fits(layOut({ edges: 'torus', width: side, height: side }, 1), limits);
  return SIDES.find(runsSmoothly) ?? SIDES[SIDES.length - 1];
}
