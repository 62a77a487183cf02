import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { Verdict } from '@/lib/policy/audit/types';
import type { Standing } from '@/lib/tools/types';

const STANDINGS: Record<Standing, { label: string; tone: Tone; title: string }> = {
  baseline: { label: 'Unreviewed', tone: 'muted', title: 'The first version seen. Others are compared with it.' },
  unseen: { label: 'Imported', tone: 'muted', title: 'Not reviewed, and not seen in traffic yet.' },
  announced: { label: 'Announced', tone: 'accent', title: 'A release announced it before it appeared.' },
  approved: { label: 'Approved', tone: 'good', title: 'A reviewer approved it.' },
  changed: { label: 'Changed', tone: 'warn', title: 'It appeared without an approval or an announcement.' },
  rejected: { label: 'Rejected', tone: 'bad', title: 'A reviewer rejected it.' },
};

export function StandingBadge({ standing }: { standing: Standing }): ReactNode {
  const { label, ...badge } = STANDINGS[standing];
  return <Badge {...badge}>{label}</Badge>;
}

export function VerdictBadge({ verdict }: { verdict: Verdict | null }): ReactNode {
  if (!verdict || verdict === 'ok') return null;
  return (
    <Badge tone={verdict === 'reject' ? 'high' : 'low'} title="The description does more than describe.">
      {verdict === 'reject' ? 'Risky' : 'Worth a look'}
    </Badge>
  );
}
