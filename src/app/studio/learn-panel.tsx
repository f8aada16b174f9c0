import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { prefersStillness } from '../../board/stillness.ts';
import { LESSONS, stageLesson } from '../../editor/lessons.ts';
import type { Edges } from '../../life/surface.ts';
import { CommandButton } from './command-button.tsx';
import type { Studio } from './studio.ts';

const EDGE_LABELS: Partial<Record<Edges, string>> = { plane: 'Dead', torus: 'Wrapped', unbounded: 'None' };
/** The empty board comes before the first lesson. */
const BOARD = -1;

export function LearnPanel({ studio }: { studio: Studio }): VNode {
  const { session } = studio;
  const lesson = studio.lesson.value;
  const index = lesson ? LESSONS.indexOf(lesson) : BOARD;

  async function show(next: number, edges?: Edges): Promise<void> {
    studio.explaining.value = LESSONS[next]?.explains === true;
    if (next === BOARD) return studio.openTeachingBoard();
    const { opening, area } = stageLesson(LESSONS[next], edges);
    if (!(await studio.stage(opening, LESSONS[next]))) return;
    session.frame({ area, maxZoom: 56, follows: edges === 'unbounded' }, { glide: false });
    session.speed.value = area.width > 40 ? 20 : 5;
    if (!LESSONS[next].explains && !prefersStillness()) session.start();
  }

  return (
    <>
      <h2>{lesson ? `${index + 1}. ${lesson.title}` : 'The teaching board'}</h2>
      <p>
        {lesson?.text ??
          'Press cells to bring them to life, then press Step to see the next generation. Explain shows what will happen to each cell, and why.'}
      </p>
      <div class="lesson-buttons">
        <div class="row">
          {lesson?.edges?.map((edges) => (
            <button
              type="button"
              key={edges}
              class="outlined"
              aria-pressed={session.setup.value?.surface.edges === edges}
              onClick={() => show(index, edges)}
            >
              {EDGE_LABELS[edges]}
            </button>
          )) ??
            (['step', 'clear', 'explain'] as const).map((name) => (
              <CommandButton
                key={name}
                studio={studio}
                name={name}
                look="labelled"
                class={name === 'clear' && lesson ? 'outlined spare' : `outlined ${name}`}
              />
            ))}
        </div>
        <div class="row apart">
          <button type="button" aria-label="Back" disabled={!lesson} onClick={() => show(index - 1)}>
            <ChevronLeft aria-hidden /> <span class="spare">Back</span>
          </button>
          <button type="button" class="primary" onClick={() => show(index + 1 < LESSONS.length ? index + 1 : BOARD)}>
            {!lesson ? 'Lessons' : index + 1 < LESSONS.length ? 'Next' : 'Done'} <ChevronRight aria-hidden />
          </button>
        </div>
      </div>
    </>
  );
}
