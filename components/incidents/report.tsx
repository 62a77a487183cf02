import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/badge';
import { capitalise } from '@/components/ui/format';
import { Properties } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import { CAUSES, incidentName } from '@/lib/incidents/names';
import type { IncidentView } from '@/lib/incidents/view-incident';
import { EvidenceList } from './evidence-list';
import { FrozenFindings, FrozenTools } from './frozen';
import { Timeline } from './timeline';
import './report.css';

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="mt-6 space-y-2">
      <h3 className="break-after-avoid border-b pb-1 font-semibold text-base">{title}</h3>
      {children}
    </section>
  );
}

export function Report({ incident }: { incident: IncidentView }): ReactNode {
  const { number, title, cause, steps, suggestedCauses, fixes, alerts, sessions, frozen } = incident;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a page that holds no control.
    <article tabIndex={0} className="incident-report outline-offset-8">
      <h2 className="mb-4 font-semibold text-xl tracking-tight">
        {incidentName(number)}: <RecordedText text={title} />
      </h2>
      <Properties
        entries={{
          Status: capitalise(incident.status),
          Severity: <SeverityBadge severity={incident.severity} />,
          Owner: incident.owner?.name ?? 'Nobody',
          Agent: <Name mono={false}>{incident.agent}</Name>,
          Opened: <Time value={incident.createdAt} format="full" />,
          'Root cause': cause ? CAUSES[cause] : 'Not confirmed yet',
        }}
      />
      <p className="mt-3 text-faint text-xs">
        Personal data and confidential values are masked, and credentials stand as markers.
      </p>
      {steps.map(({ id, title: name, answer, missing, evidence, review }, at) => (
        <Part key={id} title={`${at + 1}. ${name}`}>
          <RecordedText text={answer} className="block" />
          {missing && (
            <p>
              <b>Missing:</b> <RecordedText text={missing} />
            </p>
          )}
          <EvidenceList evidence={evidence.filter(({ place, quote }) => place ?? quote)} />
          {review && (
            <p>
              <b>{capitalise(review.verdict)}</b> by {review.by}
              {review.note ? (
                <>
                  : <RecordedText text={review.note} />
                </>
              ) : (
                '.'
              )}
            </p>
          )}
        </Part>
      ))}
      <Part title="Suggested causes">
        {suggestedCauses.map(({ id, title: name, confidence, reasons }) => (
          <p key={id}>
            <b>{name}</b> ({confidence}).
            {reasons.map((reason) => (
              <RecordedText key={reason} text={reason} className="ml-1" />
            ))}
          </p>
        ))}
        {suggestedCauses.length === 0 && <p className="text-muted">None.</p>}
      </Part>
      <Part title="Fix items">
        {fixes.map(({ id, text, done }) => (
          <p key={id} className="flex gap-3">
            <b className="w-10 shrink-0">{done ? 'Done' : 'Open'}</b>
            <RecordedText text={text} />
          </p>
        ))}
        {fixes.length === 0 && <p className="text-muted">None yet.</p>}
      </Part>
      <Part title="Linked alerts and sessions">
        {alerts.map(({ id, severity, sentence }) => (
          <p key={id}>
            Alert, {severity}: <RecordedText text={sentence} />
          </p>
        ))}
        {sessions.map(({ key, sessionId }) => (
          <p key={key}>
            {sessionId ? (
              <>
                Session <RecordedText mono text={sessionId} />
              </>
            ) : (
              'A session that is no longer stored'
            )}
          </p>
        ))}
      </Part>
      <Part title="Findings, as they were">
        <FrozenFindings findings={frozen.findings} />
      </Part>
      <Part title="Tools, as they were">
        <FrozenTools tools={frozen.tools} />
      </Part>
      <Part title="Timeline">
        <Timeline entries={incident.timeline} />
      </Part>
    </article>
  );
}
