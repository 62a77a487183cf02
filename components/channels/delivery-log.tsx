import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import { EVENT_LABELS } from '@/lib/alerts/message';
import type { ListedDelivery } from '@/lib/channels/deliveries';
import type { FormResult } from '@/lib/views/form';
import { alertPath } from '@/lib/views/paths';

interface DeliveryLogProps {
  project: string;
  deliveries: ListedDelivery[];
  channelNames: Map<string, string>;
  retry: (form: FormData) => Promise<FormResult<void>>;
}

const STATUSES = {
  pending: { tone: 'warn', label: 'Waiting' },
  delivered: { tone: 'good', label: 'Delivered' },
  failed: { tone: 'bad', label: 'Failed' },
} as const;

export function DeliveryLog({ project, deliveries, channelNames, retry }: DeliveryLogProps): ReactNode {
  return (
    <ol className="divide-y">
      {deliveries.map(({ id, channelId, alertId, message, status, attempts, result, createdAt, nextAttemptAt }) => (
        <li key={id} className="flex flex-wrap items-start gap-x-3 gap-y-1 px-4 py-2.5">
          <div className="w-18">
            <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
          </div>
          <div className="min-w-0 flex-1 basis-64 max-sm:order-1 max-sm:basis-full">
            {alertId ? (
              <Link href={alertPath(project, alertId)} prefetch={false} className="hover:underline">
                <span className="font-medium">{EVENT_LABELS[message.event]}:</span> {message.alert.title}
                <span className="ml-2 break-words text-muted">
                  <Name mono={false}>{message.alert.agent}</Name>
                </span>
              </Link>
            ) : (
              <span className="font-medium">Test</span>
            )}
            <p className="break-words text-muted text-xs">
              {[
                `To ${channelNames.get(channelId) ?? 'a deleted channel'}`,
                result,
                attempts > 1 && plural(attempts, 'attempt'),
              ]
                .filter(Boolean)
                .join(' · ')}
              {status === 'pending' && result && (
                <>
                  {' · next at '}
                  <Time value={nextAttemptAt} format="clock" />
                </>
              )}
            </p>
          </div>
          {alertId && result && status !== 'delivered' && (
            <Form
              action={retry}
              success="Sending again"
              className="flex max-w-64 flex-col items-end gap-2 max-sm:order-2"
            >
              <Submit variant="secondary" size="sm" name="id" value={id}>
                Retry now
              </Submit>
            </Form>
          )}
          <span className="ml-auto text-muted">
            <Time value={createdAt} />
          </span>
        </li>
      ))}
    </ol>
  );
}
