import { Bot, Brain, ListChecks, type LucideIcon, ShieldCheck, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { RecordedText } from '@/components/ui/recorded-text';
import { SOURCE_KINDS } from '@/components/ui/source-badge';
import { sourceTone, type Tone, toneStyle } from '@/components/ui/tone';
import { Tooltip } from '@/components/ui/tooltip';
import type { MatchKind, SourceKind } from '@/lib/lineage/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { StepName } from '@/lib/views/session/types';

type Role = StepName['role'];

export const ROLES: Record<Role, { label: string; icon: LucideIcon }> = {
  ...SOURCE_KINDS,
  reply: { label: 'Reply', icon: Bot },
  argument: { label: 'Argument', icon: Wrench },
  reasoning: { label: 'Reasoning', icon: Brain },
  plan: { label: 'Plan', icon: ListChecks },
  guard: { label: 'Guard', icon: ShieldCheck },
};

export const isSource = (role: Role): role is SourceKind => role in SOURCE_KINDS;

/** Colour is kept for sources. What the model wrote is grey. */
export const roleTone = (role: Role): Tone => (isSource(role) ? sourceTone(role) : 'muted');

export function RoleIcon({ of, icon }: { of: Role; icon?: LucideIcon }): ReactNode {
  const Icon = icon ?? ROLES[of].icon;
  return (
    <span style={toneStyle(roleTone(of))} className="tinted grid size-6 shrink-0 place-items-center rounded-md">
      <Icon className="size-3.5" />
    </span>
  );
}

/** As in "Tool result get_order /amount". */
export function PlaceName({ place }: { place: StepName & { label?: Masked } }): ReactNode {
  const { label, icon: Icon } = ROLES[place.role];
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-1.5">
      <span
        style={toneStyle(roleTone(place.role))}
        className="flex items-center gap-1.5 font-medium text-(--tone) text-xs"
      >
        <Icon className="size-3.5" />
        {label}
      </span>{' '}
      {place.tool && <RecordedText mono text={place.tool} className="font-semibold" />}{' '}
      {place.label && <RecordedText mono text={place.label} className="text-muted" />}
    </span>
  );
}

const MATCHES: Record<MatchKind, string> = {
  exact: 'The same text, ignoring case, width and spacing',
  reformatted: 'The same value, written another way',
  decoded: 'The same text, once it is decoded or joined up',
  similar: 'The same passage, lightly reworded',
};

export function MatchBadge({ match }: { match: MatchKind }): ReactNode {
  return (
    <Tooltip label={MATCHES[match]}>
      <Badge className="relative font-normal">{match}</Badge>
    </Tooltip>
  );
}
