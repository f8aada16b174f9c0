import type { VNode } from 'preact';
import { type DialogProps, Form, NumberField } from './form.tsx';

let lastStride = 100;

export function JumpDialog({ studio, close }: DialogProps): VNode {
  const { first, generation } = studio.session;
  return (
    <>
      <div class="pair">
        <Form
          action="Step"
          submit={({ by }) => {
            lastStride = Number(by);
            close();
            studio.stepBy(lastStride);
          }}
        >
          <NumberField label="Generations to step" name="by" min={1} start={lastStride} />
        </Form>
        <Form
          action="Go"
          submit={({ to }) => {
            close();
            studio.travel(Number(to));
          }}
        >
          <NumberField label="Generation to go to" name="to" min={first.peek()} start={generation.peek()} />
        </Form>
      </div>
      <p class="aside">A pattern that repeats is jumped ahead exactly, so 1e12 is worth a try.</p>
    </>
  );
}
