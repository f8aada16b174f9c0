import type { VNode } from 'preact';
import { formatRule } from '../../../formats/rules/rule-string.ts';
import type { DialogProps } from './form.tsx';

export function InfoDialog({ studio }: DialogProps): VNode {
  const { credits, rule, surface } = studio.session.run.setup;
  const facts = {
    Name: credits?.name,
    Author: credits?.author,
    Rule: formatRule(rule, surface),
    Comments: credits?.comments.join('\n'),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text || '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
