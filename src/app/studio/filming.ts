import { Camera } from '../../board/camera.ts';
import { Follower } from '../../board/follower.ts';
import type { Frame } from '../../engine/picture.ts';
import { film } from '../../export/video.ts';
import type { ProgressOptions } from '../../life/progress.ts';
import type { Session } from '../session.ts';
import { download } from './transfer.ts';

/** Every encoder takes a picture of this many pixels. */
const MOST_PIXELS = 1920 * 1080;
/** Colour is kept for pairs of pixels, so a side must be even. */
const SIDE_MULTIPLE = 2;

/** Saves a video of the view from now on. It is made from a second run, so the user's own stays where it is. */
export async function saveVideo(
  session: Session,
  pace: { seconds: number; speed: number },
  options: ProgressOptions,
): Promise<void> {
  const { board, budget } = session;
  const { theme, gpu } = board;
  const camera = copyOf(board.camera);
  const follower = new Follower(camera);
  const { width, height } = camera.view;
  const run = await gpu.open(session.run.saved(), { ...budget, checkpoints: 0 }, { signal: options.signal });
  let before = 0;

  async function frameAt(time: number): Promise<Frame> {
    if (camera.framing?.follows)
      follower.see((await run.measure(options.signal)).bounds, run.setup.surface, true, time);
    camera.glide(time - before);
    before = time;
    return { view: camera.view, ratio: camera.ratio, theme, time, drafting: false, glows: true, hurried: false };
  }

  try {
    const { file, extension } = await film(gpu, run, { ...pace, size: { width, height }, frameAt }, options);
    download(session, file, extension);
  } finally {
    run.dispose();
    board.redraw();
  }
}

/** With the same view, at a size that can be encoded. */
function copyOf({ screen, ratio: exact, pose, limits, framing }: Camera): Camera {
  const ratio = Math.min(exact, Math.sqrt(MOST_PIXELS / (screen.width * screen.height)));
  const side = (css: number): number =>
    (Math.max(1, Math.floor((css * ratio) / SIDE_MULTIPLE)) * SIDE_MULTIPLE) / ratio;
  const camera = Object.assign(new Camera(), {
    ratio,
    limits,
    screen: { width: side(screen.width), height: side(screen.height) },
  });
  camera.moveTo(pose);
  camera.arrive();
  if (framing?.follows) camera.frame(framing);
  return camera;
}
