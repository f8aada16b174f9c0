import type { VNode } from 'preact';
import { THEMES } from '../../board/themes.ts';
import { describeState } from '../../editor/fate.ts';
import { stateColours } from '../../export/colours.ts';
import type { Studio } from './studio.ts';

/** Which state the pen draws, under a rule of more than two. It is also the key to their colours. */
export function StatePicker({ studio: { session, tool, penState, selection } }: { studio: Studio }): VNode | null {
  const rule = session.setup.value?.rule;
  if (!rule || rule.states === 2 || tool.value !== 'draw' || selection.area.value || selection.floating.value)
    return null;
  return (
    <div class="bar">
      <fieldset class="states" aria-label="State to draw">
        {stateColours(THEMES[session.theme.value].palette, rule).map(
          (colour, state) =>
            state > 0 && (
              <button
                type="button"
                key={describeState(rule, state)}
                aria-label={`Draw ${describeState(rule, state)}`}
                aria-pressed={penState.value === state}
                onClick={() => (penState.value = state)}
              >
                <i style={{ background: `rgb(${colour.join()})` }} />
                {state}
              </button>
            ),
        )}
      </fieldset>
      <p class="measure">
        Drawing {describeState(rule, penState.value)} of {rule.states - 1}
      </p>
    </div>
  );
}
