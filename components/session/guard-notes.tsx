import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { RecordedText } from '@/components/ui/recorded-text';
import type { StepView } from '@/lib/views/session/types';
import { FieldText } from './field-text';

type Decision = NonNullable<StepView['decision']>;

const CHANGES: Record<Decision['stage'], string> = {
  call: 'Filled in',
  result: 'Cleaned',
  reply: 'Masked',
  match: 'Changed',
};

/** What the guard did, or that it only would have. */
export function GuardBadges({ decisions }: { decisions: Decision[] }): ReactNode {
  if (decisions.length === 0) return null;
  const objections = decisions.filter(({ outcome }) => outcome !== 'allowed');
  const labels = objections.map(({ stage, outcome }) =>
    outcome === 'changed' ? CHANGES[stage] : outcome === 'asked' ? 'Asked' : 'Blocked',
  );
  if (objections.length === 0) {
    return (
      <Badge>
        <ShieldCheck /> Checked
      </Badge>
    );
  }
  const isEnforced = objections.some(({ enforced }) => enforced);
  return (
    <>
      {[...new Set(labels)].map((label) => (
        <Badge key={label} tone={isEnforced ? 'warn' : 'muted'}>
          <ShieldCheck /> {isEnforced ? label : `Would have ${label.toLowerCase()}`}
        </Badge>
      ))}
      {!isEnforced && <Badge>Not enforced</Badge>}
    </>
  );
}

/** The guard's reasons, and the text that it kept back. */
export function GuardNote({ step: { step, decision, fields } }: { step: StepView }): ReactNode {
  // A guard that only observes keeps nothing back, and the text stands above already.
  const keptBack = decision?.enforced ? fields : [];
  if (!decision || (decision.reasons.length === 0 && keptBack.length === 0)) return null;
  return (
    <div id={`step-${step}`} className="flex flex-col gap-1 border-l-2 pl-3 text-muted">
      {decision.reasons.map((reason) => (
        <RecordedText key={reason} text={reason} className="block first-letter:uppercase" />
      ))}
      {keptBack.map((field) => (
        <div key={field.path} className={decision.stage === 'result' ? 'font-mono text-xs' : undefined}>
          <p className="select-none font-sans text-faint text-xs">
            {decision.stage === 'result' ? 'What the tool returned' : 'What the model wrote'}
          </p>
          <FieldText step={step} field={field} />
        </div>
      ))}
    </div>
  );
}
