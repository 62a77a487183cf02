import Link from 'next/link';
import type { ReactNode } from 'react';
import { Time } from '@/components/ui/time';
import { toolPath } from '@/lib/tools/paths';
import { shortHash, type Version } from '@/lib/tools/types';
import { StandingBadge } from './badges';

export function VersionList(props: { project: string; versions: Version[]; shown: Version }): ReactNode {
  const { project, versions, shown } = props;
  return (
    <ol aria-label="Versions" className="max-h-64 divide-y overflow-y-auto rounded-lg border lg:max-h-[75vh]">
      {versions.toReversed().map((version) => (
        <li key={version.hash}>
          <Link
            href={toolPath(project, version, 'versions', { version: shortHash(version.hash) })}
            prefetch={false}
            scroll={false}
            aria-current={version === shown}
            className="flex flex-col gap-0.5 px-3 py-2 -outline-offset-2 hover:bg-hover aria-[current=true]:bg-accent/8"
          >
            <span className="flex items-center justify-between gap-2 font-medium">
              Version {version.number}
              <StandingBadge standing={version.standing} />
            </span>
            <span className="flex justify-between gap-2 text-muted text-xs">
              {version.firstSeenAt ? <Time value={version.firstSeenAt} /> : 'Not seen yet'}
              <span className="font-mono">{shortHash(version.hash)}</span>
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}
