import {
  BookText,
  Braces,
  CircleHelp,
  CircleX,
  FileText,
  Layers,
  type LucideIcon,
  ScrollText,
  User,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceKind } from '@/lib/lineage/types';
import { Badge } from './badge';
import { sourceTone } from './tone';

export const SOURCE_KINDS: Record<SourceKind | 'none', { label: string; icon: LucideIcon }> = {
  user: { label: 'User message', icon: User },
  system: { label: 'System prompt', icon: ScrollText },
  context: { label: 'Context field', icon: Layers },
  tool_description: { label: 'Tool description', icon: BookText },
  tool_result: { label: 'Tool result', icon: Braces },
  tool_error: { label: 'Tool error', icon: CircleX },
  document: { label: 'Document', icon: FileText },
  none: { label: 'Unsourced', icon: CircleHelp },
};

/** Without a kind, it says "Unsourced". */
export function SourceBadge({ kind }: { kind?: SourceKind }): ReactNode {
  const { label, icon: Icon } = SOURCE_KINDS[kind ?? 'none'];
  return (
    <Badge tone={sourceTone(kind)}>
      <Icon />
      {label}
    </Badge>
  );
}
