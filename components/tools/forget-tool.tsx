import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Submit } from '@/components/ui/form';
import type { ToolRef } from '@/lib/tools/types';
import { FormDialog } from './form-dialog';
import type { ToolAction } from './wording';

export function ForgetTool({ subject, forget }: { subject: ToolRef; forget: ToolAction }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-4 rounded-lg border px-4 py-3 text-muted">
      A tool that is retired, or that the model made up, can be taken out of the registry.
      <FormDialog
        title="Forget this tool"
        description="Its versions and their reviews are deleted, and its policy stays. If it appears again, whatever definition it then has counts as its first."
        trigger={<Button variant="danger">Forget</Button>}
        action={forget}
        values={{ ref: subject }}
        submit={<Submit variant="danger">Forget tool</Submit>}
      />
    </div>
  );
}
