import Link from 'next/link';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { SelectFilter } from '@/components/ui/filters';
import { capitalise } from '@/components/ui/format';
import { Properties, Section } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { Reason } from '@/lib/policy/audit/types';
import { type Sighting, shortHash } from '@/lib/tools/types';
import { isSeenOutdated } from '@/lib/tools/versions';
import type { VersionView } from '@/lib/tools/view-version';
import { sessionPath } from '@/lib/views/paths';
import { StandingBadge, VerdictBadge } from './badges';
import { DefinitionDiff, DefinitionText } from './definition-diff';

function Objections({ reasons }: { reasons: Reason[] }): ReactNode {
  if (reasons.length === 0) return <p className="text-muted">The audit finds nothing beyond a description.</p>;
  return (
    <ul className="flex flex-col gap-2.5">
      {reasons.map(({ risk, path, start, verdict, message, words }) => (
        <li key={`${risk} ${path} ${start}`} className="flex flex-col gap-1">
          <span className="flex items-center gap-2">
            <VerdictBadge verdict={verdict} />
            {message}
          </span>
          <q className="recorded border-l-2 pl-3 font-mono text-muted text-xs leading-5 [quotes:none]">
            <DefinitionText text={words} />
          </q>
        </li>
      ))}
    </ul>
  );
}

function Deed({ time, by }: { time: Date; by: string }): ReactNode {
  return (
    <>
      <Time value={time} format="full" /> by <Name mono={false}>{by}</Name>
    </>
  );
}

interface VersionDetailsProps {
  project: string;
  view: VersionView;
  showsSessions: boolean;
  /** The review buttons. */
  children: ReactNode;
}

export function VersionDetails({ project, view, showsSessions, children }: VersionDetailsProps): ReactNode {
  const { version, versions, against, diff, reasons } = view;
  const { definition, addedBy, announcedAt, reviewedAt } = version;
  const seen = (time: Date | null, sighting: Sighting | null): ReactNode => {
    if (!time || !sighting || !showsSessions) return time && <Time value={time} format="full" />;
    return (
      <Link href={sessionPath(project, sighting.sessionKey)} prefetch={false} className="link">
        <Time value={time} format="full" />
      </Link>
    );
  };
  const others = versions.flatMap(({ hash, number }) =>
    hash === version.hash ? [] : { value: shortHash(hash), label: `Version ${number}` },
  );
  return (
    <Card title={`Version ${version.number}`} action={children}>
      <div className="flex flex-col gap-5">
        {version.standing === 'rejected' && isSeenOutdated(version) && (
          <Notice tone="bad">The agent has offered this version since it was rejected.</Notice>
        )}
        {definition.clipped && (
          <Notice tone="warn">This definition is too large to keep whole. Only its start is shown.</Notice>
        )}
        <Section
          title={against ? `Changes from version ${against.number}` : 'Definition'}
          aside={
            others.length > 1 && (
              <SelectFilter param="against" label="Compare with" anyLabel="What it replaced" options={others} />
            )
          }
        >
          <DefinitionDiff {...diff} />
          {definition.parameters !== undefined && (
            <details>
              <summary className="text-muted text-xs">Whole schema</summary>
              <pre className="recorded mt-2 rounded-md border bg-inset px-3 py-2 text-xs leading-5">
                <DefinitionText text={JSON.stringify(definition.parameters, null, 2)} />
              </pre>
            </details>
          )}
        </Section>
        <Section title="Audit">
          <Objections reasons={reasons} />
        </Section>
        <Section title="Details">
          <Properties
            entries={{
              Standing: <StandingBadge standing={version.standing} />,
              [capitalise(version.review ?? 'reviewed')]: reviewedAt && (
                <Deed time={reviewedAt} by={version.reviewedBy ?? ''} />
              ),
              'First seen': seen(version.firstSeenAt, version.firstSighting),
              'Last seen': seen(version.lastSeenAt, version.lastSighting),
              [announcedAt ? 'Announced' : 'Imported']: addedBy && (
                <Deed time={announcedAt ?? version.createdAt} by={addedBy} />
              ),
              Commit: version.commit && <Name>{version.commit}</Name>,
              Hash: <Name>{version.hash}</Name>,
            }}
          />
        </Section>
      </div>
    </Card>
  );
}
