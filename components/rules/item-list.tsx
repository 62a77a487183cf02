'use client';

import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import type { z } from 'zod';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Form, Submit } from '@/components/ui/form';
import { formatCount } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { type FormResult, handleForm } from '@/lib/views/form';
import { useDraft } from './draft';

const PAGE = 50;
/** A `Select` cannot have an empty value. */
export const UNSET = '*';

interface ItemListProps<Item> {
  title: string;
  description: string;
  noun: string;
  items: Item[];
  onChange: (items: Item[]) => void;
  row: (item: Item) => ReactNode;
  fields: (item: Item | undefined) => ReactNode;
  /** Makes an item of the form's fields, of which the empty ones are left out. */
  schema: (item: Item | undefined) => z.ZodType<Item>;
}

/** A list in the draft, whose items are added and edited in a dialog. */
export function ItemList<Item>({
  title,
  description,
  noun,
  items,
  onChange,
  row,
  fields,
  schema,
}: ItemListProps<Item>): ReactNode {
  const { canTune } = useDraft();
  const [editing, setEditing] = useState<{ index: number }>();
  const [shown, setShown] = useState(PAGE);
  const item = editing && items[editing.index];

  const close = (): void => setEditing(undefined);
  function submit(form: FormData): Promise<FormResult<void>> {
    for (const [name, value] of [...form]) if (value === '' || value === UNSET) form.delete(name);
    return handleForm(form, schema(item), async (next) => {
      onChange(items.toSpliced(editing?.index ?? items.length, 1, next));
      close();
    });
  }
  const add = (
    <Button size="sm" onClick={() => setEditing({ index: items.length })}>
      <Plus />
      Add {noun}
    </Button>
  );
  return (
    <Card flush title={title} description={description} action={canTune && add}>
      <ul className="divide-y">
        {items.slice(0, shown).map((one, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an item has no other identity, and its row no state.
          <li key={index} className="flex items-center gap-1 py-2 pr-3 pl-4">
            <div className="mr-2 flex min-w-0 flex-1 items-center gap-4">{row(one)}</div>
            {canTune && (
              <>
                <IconButton label={`Edit ${noun}`} onClick={() => setEditing({ index })}>
                  <Pencil />
                </IconButton>
                <IconButton label={`Remove ${noun}`} onClick={() => onChange(items.toSpliced(index, 1))}>
                  <Trash2 />
                </IconButton>
              </>
            )}
          </li>
        ))}
      </ul>
      {items.length === 0 && <p className="px-4 py-3 text-faint">None yet.</p>}
      {items.length > shown && (
        <Button variant="ghost" className="m-2" onClick={() => setShown(shown * 4)}>
          Show more of {formatCount(items.length)}
        </Button>
      )}
      {editing && (
        <Dialog open onOpenChange={close} title={`${item ? 'Edit' : 'Add'} ${noun}`} description={description}>
          <Form action={submit}>
            {fields(item)}
            <DialogFooter>
              <Submit>{item ? 'Apply' : 'Add'}</Submit>
            </DialogFooter>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}

/** Takes any name, and offers the known ones. */
export function NameInput({ known, ...props }: ComponentProps<'input'> & { known: string[] }): ReactNode {
  const list = useId();
  return (
    <>
      <Input list={list} placeholder="Any" maxLength={200} autoComplete="off" {...props} />
      <datalist id={list}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
