'use client';

import { CheckCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Checkbox } from '@/components/ui/input';
import { Name } from '@/components/ui/visible-text';
import type { ToolRef } from '@/lib/tools/types';
import { FormDialog } from './form-dialog';
import { ReviewNote } from './review-buttons';
import type { ToolAction } from './wording';

interface Choice extends ToolRef {
  hash: string;
  label: string;
  isChosen?: boolean;
}

const idOf = ({ agent, hash }: Choice): string => `${hash}${agent}`;

export function ApproveSeveral(props: { choices: Choice[]; description: string; review: ToolAction }): ReactNode {
  const { description, review } = props;
  // As they were when the dialog opened, so that a refresh cannot slip in a version that nobody looked at.
  const [choices, setChoices] = useState<Choice[]>([]);
  const versions = choices.filter(({ isChosen }) => isChosen);
  const toggle = (choice: Choice): void =>
    setChoices(choices.map((one) => (one === choice ? { ...one, isChosen: !one.isChosen } : one)));
  if (props.choices.length === 0) return null;
  return (
    <FormDialog
      title="Approve several versions"
      description={description}
      trigger={
        <Button onClick={() => setChoices(props.choices)}>
          <CheckCheck />
          Approve several
        </Button>
      }
      action={review}
      success="Approved"
      values={{ decision: 'approved', versions }}
      submit={<Submit disabled={versions.length === 0}>Approve {plural(versions.length, 'version')}</Submit>}
    >
      <ul className="max-h-64 divide-y overflow-y-auto rounded-md border">
        {choices.map((choice) => (
          <li key={idOf(choice)}>
            {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input. */}
            <label className="flex h-8 items-center gap-2 truncate px-3 hover:bg-hover">
              <Checkbox checked={choice.isChosen === true} onChange={() => toggle(choice)} />
              <Name mono={false}>{choice.label}</Name>
            </label>
          </li>
        ))}
      </ul>
      <ReviewNote />
    </FormDialog>
  );
}
