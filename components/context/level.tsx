import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { capitalise } from '@/components/ui/format';
import type { Tone } from '@/components/ui/tone';
import type { ContextLevel } from '@/lib/session/types';

const TONES: Record<ContextLevel, Tone> = {
  public: 'muted',
  internal: 'low',
  confidential: 'medium',
  secret: 'critical',
};

export const levelTone = (level?: ContextLevel): Tone => TONES[level ?? 'public'];

export function LevelBadge({ level }: { level?: ContextLevel }): ReactNode {
  return level ? <Badge tone={TONES[level]}>{capitalise(level)}</Badge> : <span className="text-faint">No level</span>;
}

export function Inferred(): ReactNode {
  return (
    <span
      title="Read from the prompt's structure. The agent does not declare it."
      className="ml-2 rounded border border-line-strong border-dashed px-1 font-normal text-2xs text-faint"
    >
      inferred
    </span>
  );
}
