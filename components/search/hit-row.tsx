import { ArrowRight, User } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { OpenIncidentButton } from '@/components/incidents/open-incident-button';
import { PlaceName, roleTone } from '@/components/session/roles';
import { useProject } from '@/components/shell/use-project';
import { Badge } from '@/components/ui/badge';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import type { Details, Hit } from '@/lib/search/types';
import { sessionPath } from '@/lib/views/paths';

function Evidence({ details: { snippet, named, origin, exits } }: { details: Details }): ReactNode {
  if (!snippet) return <p className="text-muted">{named ? `${named} matches.` : 'Found in the index.'}</p>;
  const tone = roleTone(snippet.role) === 'muted' ? 'accent' : roleTone(snippet.role);
  const others = exits.filter(({ tool }) => tool !== snippet.tool);
  return (
    <>
      <RecordedText mono text={snippet.excerpt} marks={[{ ...snippet, tone }]} className="whitespace-normal!" />
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-faint text-xs">
        {origin && (
          <>
            <span className="text-ink">
              <PlaceName place={origin} />
            </span>
            <ArrowRight className="size-3" aria-label="then" />
          </>
        )}
        <span className="min-w-0 text-ink">
          <PlaceName place={snippet} />
        </span>
        {snippet.isEncoded && <Badge className="font-normal">encoded or split</Badge>}
        {others.length > 0 && <span>and in</span>}
        {others.map(({ tool }) => (
          <Badge key={tool ?? ''}>{tool === undefined ? 'a reply' : <RecordedText text={tool} />}</Badge>
        ))}
        {[...new Set(exits.flatMap(({ domains }) => domains))].map((domain) => (
          <Badge key={domain} tone="warn">
            to <RecordedText text={domain} />
          </Badge>
        ))}
      </div>
    </>
  );
}

interface HitRowProps {
  hit: Hit;
  canTriage: boolean;
  seenOutside: boolean;
}

export function HitRow({ hit, canTriage, seenOutside }: HitRowProps): ReactNode {
  const { project } = useProject();
  const { sessionKey, sessionId, agent, userId, details } = hit;
  const selection = details?.snippet?.selection;
  return (
    <li className="relative flex flex-col gap-1.5 px-4 py-3 hover:bg-hover">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3">
        <Link
          href={sessionPath(project, sessionKey, selection)}
          prefetch={false}
          className="max-w-64 truncate font-medium after:absolute after:inset-0"
        >
          <RecordedText text={sessionId} className="whitespace-nowrap!" />
        </Link>
        <span className="max-w-40 truncate text-muted">{agent}</span>
        {userId && (
          <span className="flex min-w-0 items-center gap-1 text-muted">
            <User className="size-3.5 text-faint" />
            <RecordedText text={userId} className="max-w-48 truncate whitespace-nowrap!" />
          </span>
        )}
        <span className="ml-auto text-faint text-xs">
          <Time value={details?.firstAt ?? hit.startedAt} />
        </span>
        {canTriage && details && (
          <span className="relative -mr-2">
            <OpenIncidentButton variant="ghost" size="sm" from={{ sessionKey, selection, seenOutside }} />
          </span>
        )}
      </div>
      {details ? (
        <Evidence details={details} />
      ) : (
        <p className="text-muted">Its content has expired or cannot be read. The index still has the value.</p>
      )}
    </li>
  );
}
