import type { ChannelKind } from '@/lib/channels/define-kind';
import { UserError } from '@/lib/user-error';
import { email } from './email';
import { pagerDuty } from './pagerduty';
import { slack } from './slack';
import { webhook } from './webhook';

export const channelKinds: ChannelKind[] = [webhook, slack, pagerDuty, email];

export function kindById(id: string): ChannelKind {
  const kind = channelKinds.find((candidate) => candidate.id === id);
  if (!kind) throw new UserError(`A channel's kind is one of ${channelKinds.map((one) => one.id).join(', ')}.`);
  return kind;
}
