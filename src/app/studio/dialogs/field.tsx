import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { frameField } from '../../../board/framing.ts';
import { planResize } from '../../../editor/resize.ts';
import { parseRule } from '../../../formats/rules/rule-string.ts';
import { translate } from '../../../life/rect.ts';
import { EDGES, type Edges, type Surface, surfaceOf } from '../../../life/surface.ts';
import { checkRoom } from '../../../run/capacity.ts';
import { type Answers, type DialogProps, Form, NumberField } from './form.tsx';

const EDGE_CHOICES: Record<Edges, string> = {
  torus: 'Torus: opposite edges are joined',
  plane: 'Plane: dead beyond the edges',
  unbounded: 'Unbounded: no edges at all',
  klein: 'Klein bottle: one pair is twisted',
  cross: 'Cross-surface: both pairs are twisted',
  sphere: 'Sphere: neighbouring edges are joined',
};
const SUGGESTED_RULES = [
  'Life',
  'HighLife',
  'Day & Night',
  'Seeds',
  'Maze',
  'Coral',
  'Diamoeba',
  'tlife',
  "Brian's Brain",
  'Star Wars',
];
const DEFAULT_SIDE = 1024;

export function FieldDialog({ studio: { session }, close }: DialogProps): VNode {
  const { run } = session;
  const { surface: current, rule: currentRule } = run.setup;
  const edges = useSignal(current.edges);
  const warning = useSignal('');
  const sideOf = (length: number): number => (length < Infinity ? length : DEFAULT_SIDE);

  function surfaceFrom({ width, height }: Answers): Surface {
    const size = { width: Number(width), height: Number(height) };
    // The form cannot show a shift or a tube, so one that was not touched is kept.
    const isSame =
      edges.value === current.edges && size.width === sideOf(current.width) && size.height === sideOf(current.height);
    return isSame ? current : surfaceOf(edges.value, size);
  }

  async function apply(answers: Answers): Promise<void> {
    const { rule, surface = surfaceFrom(answers) } = parseRule(answers.rule);
    checkRoom(session.board.gpu, surface, rule, session.budget.field);
    const isResized = surface.width !== current.width || surface.height !== current.height;
    // A running pattern could outgrow the plan.
    if (isResized) session.halt();
    const { bounds } = isResized ? await run.measure() : {};
    const { shift, cuts } = planResize(bounds, current, surface);
    if (bounds && cuts && !warning.value) {
      warning.value = `The pattern spans ${bounds.width}×${bounds.height} cells, so this field would cut some of them off.`;
      return;
    }
    close();
    if ((await session.change({ convert: { surface, rule, shift }, edits: [] })) && isResized) {
      session.frame(frameField(bounds && translate(bounds, shift), surface), { glide: false });
    }
  }

  const isEndless = edges.value === 'unbounded';
  return (
    <Form action={warning.value ? 'Cut them off' : 'Apply'} submit={apply} onInput={() => (warning.value = '')}>
      <div class="pair">
        <NumberField label="Width" name="width" min={1} start={sideOf(current.width)} disabled={isEndless} />
        <NumberField label="Height" name="height" min={1} start={sideOf(current.height)} disabled={isEndless} />
      </div>
      <label>
        Edges
        <select value={edges.value} onInput={(event) => (edges.value = event.currentTarget.value as Edges)}>
          {EDGES.map((each) => (
            <option key={each} value={each}>
              {EDGE_CHOICES[each]}
            </option>
          ))}
        </select>
      </label>
      <label>
        Rule
        <input
          name="rule"
          list="rules"
          required
          defaultValue={currentRule.name}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      </label>
      <datalist id="rules">
        {SUGGESTED_RULES.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <p class="aside">
        A name such as HighLife, or a rule such as B36/S23: born with 3 or 6 neighbours, survives with 2 or 3. Your
        cells are kept.
      </p>
      <p class="caution" role="alert">
        {warning}
      </p>
    </Form>
  );
}
