import type { ReactNode } from 'react';
import { capitalise, formatDuration } from '@/components/ui/format';
import { Properties } from '@/components/ui/page';
import { Name } from '@/components/ui/visible-text';
import type { ToolPolicy } from '@/lib/policy/tool-policy';

function Allowed({ items }: { items: string[] | undefined }): ReactNode {
  if (!items?.length) return <span className="text-muted">{items ? 'None allowed' : 'Any'}</span>;
  return (
    <span className="flex flex-wrap gap-1">
      {[...new Set(items)].map((item) => (
        <span key={item} className="rounded border bg-inset px-1.5">
          <Name>{item}</Name>
        </span>
      ))}
    </span>
  );
}

export function PolicySummary({ policy }: { policy: ToolPolicy }): ReactNode {
  const { owner, origin, signature, maxAgeSeconds, ranges = {} } = policy;
  const bounds = Object.entries(ranges).map(([field, { min, max }]) => `${field}: ${min ?? '−∞'} to ${max ?? '∞'}`);
  return (
    <Properties
      entries={{
        Owner: owner && <Name mono={false}>{owner}</Name>,
        Origin: origin && <Name mono={false}>{origin}</Name>,
        Trust: capitalise(policy.trust),
        Signature: signature && (
          <Name mono={false}>{`${capitalise(signature.action)} ${signature.object}, ${signature.risk} risk`}</Name>
        ),
        Arguments: <Allowed items={policy.argumentFields} />,
        'Result fields': <Allowed items={policy.resultFields} />,
        Destinations: <Allowed items={policy.destinations} />,
        Conversation: policy.takesHistory && 'May be handed over',
        Freshness: maxAgeSeconds && `At most ${formatDuration(maxAgeSeconds * 1000)} old`,
        Ranges: bounds.length > 0 && <Allowed items={bounds} />,
        'Calls a session': policy.maxCallsPerSession,
        'Calls a minute': policy.maxCallsPerMinute,
      }}
    />
  );
}
