import { report } from '../notices.ts';
import type { Session } from '../session.ts';

/** The way back to the tour from anywhere. It is apart from the tour, which the first frame does not need. */
export function startTour(session: Session, options?: { halted: boolean }): Promise<void> {
  return import('./tour.ts').then(({ tourOf }) => tourOf(session).start(undefined, options)).catch(report);
}
