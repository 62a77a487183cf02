import type { ChannelListing } from '@/lib/channels/list-channels';

const LABELS = {
  critical: 'Critical alerts',
  high: 'High and above',
  medium: 'Medium and above',
  low: 'Every alert',
  none: 'Only rules that name it',
};

export const SEVERITY_ROUTES = Object.entries(LABELS).map(([value, label]) => ({ value, label }));

export function describeRoute({ minSeverity, agents }: ChannelListing): string {
  return minSeverity ? `${LABELS[minSeverity]}, from ${agents.join(', ') || 'every agent'}` : LABELS.none;
}
