'use client';

import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useOptimistic, useTransition } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Form, Submit } from '@/components/ui/form';
import { Switch } from '@/components/ui/switch';
import { useToast } from '@/components/ui/toast';
import type { TestResult } from '@/lib/channels/test-channel';
import type { FormResult } from '@/lib/views/form';
import { ChannelDialog } from './channel-dialog';
import { describeRoute } from './routes';
import type { ChannelView, KindView, SaveChannel } from './types';

interface ChannelRowProps {
  channel: ChannelView;
  kinds: KindView[];
  /** Why its latest message did not arrive. */
  trouble?: string;
  save: SaveChannel;
  setEnabled: (enabled: boolean) => Promise<void>;
  test: () => Promise<FormResult<TestResult | undefined>>;
  remove: () => Promise<FormResult<void>>;
}

export function ChannelRow({ channel, kinds, trouble, save, setEnabled, test, remove }: ChannelRowProps): ReactNode {
  const { name, kind } = channel;
  const [enabled, showEnabled] = useOptimistic(channel.enabled);
  const [, startTransition] = useTransition();
  const toast = useToast();
  const toggle = (next: boolean): void =>
    startTransition(async () => {
      showEnabled(next);
      await setEnabled(next).catch(() => toast('The server could not do that. Try again.', { failed: true }));
    });
  const report = (answer: TestResult | undefined): void =>
    toast(answer?.delivered ? `Test sent: ${answer.result}` : `Test failed. ${answer?.result ?? ''}`, {
      failed: !answer?.delivered,
    });
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <Switch aria-label={`Send to ${name}`} checked={enabled} onCheckedChange={toggle} />
      <div className="min-w-0 flex-1 basis-56">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          <Badge>{kinds.find(({ id }) => id === kind)?.title ?? kind}</Badge>
        </div>
        <p className="line-clamp-2 text-muted">{describeRoute(channel)}</p>
        {trouble && <p className="text-bad text-xs">Latest message: {trouble}</p>}
      </div>
      <div className="ml-auto flex items-center gap-1">
        <Form action={test} onDone={report} className="mr-1">
          <Submit variant="secondary" size="sm">
            Send test
          </Submit>
        </Form>
        <ChannelDialog
          {...{ kinds, save, channel }}
          trigger={
            <Button variant="ghost" size="icon" aria-label={`Edit ${name}`}>
              <Pencil className="size-3.5" />
            </Button>
          }
        />
        <Dialog
          title={`Delete “${name}”?`}
          description="Its log and its waiting messages go with it. This cannot be undone."
          trigger={
            <Button variant="ghost" size="icon" aria-label={`Delete ${name}`}>
              <Trash2 className="size-3.5" />
            </Button>
          }
        >
          <Form action={remove} success="Channel deleted">
            <DialogFooter>
              <Submit variant="danger">Delete channel</Submit>
            </DialogFooter>
          </Form>
        </Dialog>
      </div>
    </li>
  );
}
