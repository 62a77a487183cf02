import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Properties, Section } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import { agentPath } from '@/lib/agents/paths';
import { contextPath } from '@/lib/context/paths';
import { type AuditedCall, sinkLabel } from '@/lib/context/types';
import { Inferred, LevelBadge } from './level';
import { CHANGES, isNew, SEGMENTS } from './wording';

function Changes({ call: { number, changes, inputs } }: { call: AuditedCall }): ReactNode {
  if (number === 1) return <p className="text-muted">This is the session's first model call.</p>;
  return (
    <ul className="flex flex-col gap-1 break-words">
      {changes.map(({ field, change }) => (
        <li key={field}>
          <Name>{field}</Name> {CHANGES[change]}.
        </li>
      ))}
      {inputs.filter(isNew).map(({ segment, source }) => (
        <li key={`${segment} ${source}`}>
          A {SEGMENTS[segment].toLowerCase()}{' '}
          {source && (
            <>
              from <Name>{source}</Name>{' '}
            </>
          )}
          came in.
        </li>
      ))}
      {changes.length === 0 && <li className="text-muted">The fields are the same.</li>}
    </ul>
  );
}

function Segments({ call: { inputs, fields, flows }, marked }: { call: AuditedCall; marked?: string }): ReactNode {
  return (
    <div className="overflow-hidden rounded-md border">
      <table aria-label="Segments and fields" className="w-full table-fixed break-words text-left">
        <thead className="bg-inset text-muted text-xs">
          <tr className="*:px-3 *:py-2 *:font-medium">
            <th>Segment</th>
            <th className="w-[28%]">Field</th>
            <th className="max-sm:hidden">Source</th>
            <th className="w-28">Level</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody className="*:border-t *:*:px-3 *:*:py-2 *:*:align-top">
          {fields.map(({ name, segment, source = '', level, inPrompt, inferred }) => {
            const sinks = flows.flatMap(({ field, sink }) => (field === name ? sinkLabel(sink) : []));
            return (
              <tr key={name} className={clsx(name === marked && 'bg-accent/8')}>
                <td className="text-muted">
                  <Name mono={false}>{segment}</Name>
                </td>
                <td>
                  <Name>{name}</Name>
                  {inferred && <Inferred />}
                </td>
                <td className="text-muted max-sm:hidden">
                  <Name mono={false}>{source}</Name>
                </td>
                <td>
                  <LevelBadge level={level} />
                </td>
                <td>
                  {inPrompt ? 'In prompt' : <Badge>Withheld</Badge>}
                  {sinks.length > 0 && (
                    <div className="text-warn text-xs">
                      Reached <Name mono={false}>{sinks.join(', ')}</Name>
                    </div>
                  )}
                </td>
              </tr>
            );
          })}
          {inputs.map(({ segment, source = '' }) => (
            <tr key={`${segment} ${source}`} className="text-muted">
              <td>{SEGMENTS[segment]}</td>
              <td />
              <td className="max-sm:hidden">
                <Name>{source}</Name>
              </td>
              <td />
              <td className="text-ink">In prompt</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function CallDetails({
  project,
  call,
  marked,
}: {
  project: string;
  call: AuditedCall;
  marked?: string;
}): ReactNode {
  const { time, agent, subAgent, model, traceId, sessionKey, userKey, carried } = call;
  const link = (href: string, name: string, mono = true): ReactNode => (
    <Link href={href} prefetch={false} className="text-accent hover:underline">
      <Name mono={mono}>{name}</Name>
    </Link>
  );
  const entries = {
    Time: <Time value={time} format="full" />,
    Agent: link(agentPath(project, agent), agent, false),
    'Sub-agent': subAgent && <Name mono={false}>{subAgent}</Name>,
    Model: model && <Name mono={false}>{model}</Name>,
    Request: <Name>{traceId}</Name>,
    Session: link(contextPath(project, 'calls', { session: sessionKey }), sessionKey),
    User: userKey && link(contextPath(project, 'calls', { user: userKey }), userKey),
  };
  return (
    <>
      <Properties entries={entries} />
      <Section title="Since the call before">
        <Changes call={call} />
      </Section>
      <Section
        title="What the model was given"
        aside={carried && <span className="text-faint">Fields as declared for an earlier call</span>}
      >
        <Segments call={call} marked={marked} />
      </Section>
    </>
  );
}
