import { Bell, Plus, Send } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ChannelDialog } from '@/components/channels/channel-dialog';
import { ChannelRow } from '@/components/channels/channel-row';
import { DeliveryLog } from '@/components/channels/delivery-log';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { SelectFilter } from '@/components/ui/filters';
import { Pager } from '@/components/ui/pager';
import { EmptyState } from '@/components/ui/states';
import { requireAccess } from '@/lib/access/page-access';
import { channelTroubles, deliveryFilterSchema, listDeliveries } from '@/lib/channels/deliveries';
import { channelKinds } from '@/lib/channels/kinds/list';
import { listChannels } from '@/lib/channels/list-channels';
import { listShownSettings } from '@/lib/channels/save-channel';
import { publicUrl } from '@/lib/public-url';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { fieldsOf } from '@/lib/views/schema-fields';
import {
  deleteChannelAction,
  enableChannelAction,
  retryDeliveryAction,
  saveChannelAction,
  testChannelAction,
} from './actions';

export const metadata: Metadata = { title: 'Channels' };

const kinds = channelKinds.map(({ id, title, summary, settings }) => ({
  id,
  title,
  summary,
  fields: fieldsOf(settings),
}));
const STATUS_OPTIONS = [
  { value: 'pending', label: 'Waiting' },
  { value: 'delivered', label: 'Delivered' },
  { value: 'failed', label: 'Failed' },
];

export default async function ChannelsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'administer');
  const [channels, settings, troubles, log] = await Promise.all([
    listChannels(access),
    listShownSettings(access),
    channelTroubles(access),
    listDeliveries(access, deliveryFilterSchema.catch({ limit: 25 }).parse(await queryOf(props))),
  ]);
  const add = (
    <Button variant="primary">
      <Plus />
      Add channel
    </Button>
  );
  return (
    <>
      <Card
        flush
        title="Channels"
        description="Who hears when an alert opens, spreads or is resolved."
        action={<ChannelDialog kinds={kinds} save={saveChannelAction.bind(null, project, null)} trigger={add} />}
      >
        <ul className="divide-y">
          {channels.map((channel) => (
            <ChannelRow
              key={channel.id}
              channel={{ ...channel, settings: settings[channel.id] ?? {} }}
              kinds={kinds}
              trouble={troubles.get(channel.id)}
              save={saveChannelAction.bind(null, project, channel.id)}
              setEnabled={enableChannelAction.bind(null, project, channel.id)}
              test={testChannelAction.bind(null, project, channel.id)}
              remove={deleteChannelAction.bind(null, project, channel.id)}
            />
          ))}
        </ul>
        {channels.length === 0 && (
          <EmptyState icon={Bell} title="Nobody is notified yet">
            Add a webhook, Slack, PagerDuty or e-mail.
          </EmptyState>
        )}
      </Card>
      <Card
        flush
        title="Delivery log"
        description="The last 30 days. A message that fails is tried again for a day."
        action={<SelectFilter param="status" label="Status" options={STATUS_OPTIONS} />}
      >
        <DeliveryLog
          project={project}
          deliveries={log.items}
          channelNames={new Map(channels.map(({ id, name }) => [id, name]))}
          retry={retryDeliveryAction.bind(null, project)}
        />
        {log.items.length === 0 ? (
          <EmptyState icon={Send} title="No messages" />
        ) : (
          <Pager nextCursor={log.nextCursor}>Newest first</Pager>
        )}
      </Card>
      <Card
        title="Feed for a SIEM"
        description="Alert events as OCSF Detection Findings. Ask again with the nextCursor of each answer."
      >
        <CodeBlock
          label="request"
          code={`curl -H "Authorization: Bearer YOUR_KEY" "${publicUrl()}/api/v1/ocsf?cursor=0"`}
        />
      </Card>
      <AutoRefresh seconds={3} />
    </>
  );
}
