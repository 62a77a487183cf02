'use client';

import { type ReactNode, useState } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input, Textarea } from '@/components/ui/input';
import { SchemaForm } from '@/components/ui/schema-form';
import { Select } from '@/components/ui/select';
import type { SavedChannel } from '@/lib/channels/save-channel';
import type { SchemaField } from '@/lib/views/schema-fields';
import { SEVERITY_ROUTES } from './routes';
import type { ChannelView, KindView, SaveChannel } from './types';

interface ChannelDialogProps {
  kinds: KindView[];
  save: SaveChannel;
  /** Absent for a new one. */
  channel?: ChannelView;
  trigger: ReactNode;
}

const asKept = (field: SchemaField): SchemaField =>
  field.isSecret
    ? { ...field, required: false, default: undefined, hint: 'Never shown. Leave it empty to keep it.' }
    : field;

function ChannelFields({ kinds, channel }: Pick<ChannelDialogProps, 'kinds' | 'channel'>): ReactNode {
  const [kindId, setKindId] = useState(channel?.kind ?? kinds[0]?.id);
  const fields = kinds.find(({ id }) => id === kindId)?.fields ?? [];
  const options = kinds.map(({ id, title, summary }) => ({ value: id, label: title, hint: summary }));
  return (
    <>
      {!channel && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field name="name" label="Name">
            <Input required maxLength={100} autoComplete="off" placeholder="on-call" />
          </Field>
          <Field name="kind" label="Kind">
            <Select options={options} value={kindId} onValueChange={setKindId} />
          </Field>
        </div>
      )}
      <div
        className={`grid gap-4 [&_textarea]:h-14 ${fields.length > 4 ? 'sm:grid-cols-2 sm:[&>div:first-of-type]:col-span-full' : ''}`}
      >
        <SchemaForm
          key={kindId}
          name="settings"
          fields={channel ? fields.map(asKept) : fields}
          defaultValue={channel?.settings}
        />
      </div>
      <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
        <Field name="minSeverity" label="Send" hint="Also the rules that name it.">
          <Select options={SEVERITY_ROUTES} defaultValue={channel ? (channel.minSeverity ?? 'none') : 'high'} />
        </Field>
        <Field name="agents" label="Agents" hint="One a line.">
          <Textarea rows={2} placeholder="Every agent" defaultValue={channel?.agents.join('\n')} />
        </Field>
      </div>
    </>
  );
}

export function ChannelDialog({ kinds, save, channel, trigger }: ChannelDialogProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [secrets, setSecrets] = useState<[string, string][]>([]);
  function onDone(saved: SavedChannel | undefined): void {
    const generated = Object.entries(saved?.generated ?? {});
    setSecrets(generated);
    setOpen(generated.length > 0);
  }
  const [title, description] =
    secrets.length > 0
      ? ['Copy the signing secret', 'Your receiver checks each message with it. It is shown only this once.']
      : channel
        ? [`Edit “${channel.name}”`, 'If you change where it sends, enter its secrets again.']
        : ['Add a channel', 'Its messages carry names and a link, never content.'];
  return (
    <Dialog
      {...{ title, description, trigger }}
      open={isOpen}
      onOpenChange={(open) => {
        setSecrets([]);
        setOpen(open);
      }}
    >
      {secrets.length > 0 ? (
        <div className="flex flex-col gap-4">
          {secrets.map(([name, secret]) => (
            <CodeBlock key={name} label={name} code={secret} />
          ))}
          <DialogFooter close="Done" />
        </div>
      ) : (
        <Form action={save} success="Channel saved" onDone={onDone}>
          <ChannelFields kinds={kinds} channel={channel} />
          <DialogFooter>
            <Submit>Save</Submit>
          </DialogFooter>
        </Form>
      )}
    </Dialog>
  );
}
