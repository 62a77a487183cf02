'use client';

import { Ban, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Submit } from '@/components/ui/form';
import { Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/states';
import type { ToolRef, Version } from '@/lib/tools/types';
import { FormDialog } from './form-dialog';
import type { ToolAction } from './wording';

interface ReviewButtonsProps {
  version: ToolRef & { hash: string };
  number: number;
  decision: Version['review'];
  /** The tool's first version is accepted only for as long as none is approved. */
  isReplacing: boolean;
  review: ToolAction;
}

export function ReviewNote(): ReactNode {
  return (
    <Field name="note" label="Note" hint="Optional. It goes into the access log, with your name.">
      <Textarea rows={2} maxLength={2000} />
    </Field>
  );
}

export function ReviewButtons({ version, number, decision, isReplacing, review }: ReviewButtonsProps): ReactNode {
  return (
    <div className="flex gap-2">
      {decision !== 'rejected' && (
        <FormDialog
          title={`Reject version ${number}`}
          description="Guards refuse it, and it raises a high alert if an agent offers it again. Its alert stays open until you resolve it."
          trigger={
            <Button variant="danger">
              <Ban />
              Reject
            </Button>
          }
          action={review}
          success={`Version ${number} is rejected`}
          values={{ decision: 'rejected', versions: [version] }}
          submit={<Submit variant="danger">Reject version</Submit>}
        >
          <ReviewNote />
        </FormDialog>
      )}
      {decision !== 'approved' && (
        <FormDialog
          title={`Approve version ${number}`}
          description="Its alert is resolved, and the tool's baselines start again."
          trigger={
            <Button>
              <Check />
              Approve
            </Button>
          }
          action={review}
          success={`Version ${number} is approved`}
          values={{ decision: 'approved', versions: [version] }}
          submit={<Submit>Approve version</Submit>}
        >
          {isReplacing && (
            <Notice>
              From now on only approved versions may run. If the first version is still in use, approve it too.
            </Notice>
          )}
          <ReviewNote />
        </FormDialog>
      )}
    </div>
  );
}
