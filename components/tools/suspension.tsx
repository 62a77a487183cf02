import { CirclePause, CirclePlay } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Submit } from '@/components/ui/form';
import { Notice } from '@/components/ui/states';
import type { Enforcement } from '@/lib/tools/guards';
import type { ToolRef } from '@/lib/tools/types';
import { FormDialog } from './form-dialog';
import { describeEnforcement, type ToolAction } from './wording';

export function SuspendedNotice({ enforcement }: { enforcement: Enforcement }): ReactNode {
  const isEnforced = enforcement.enforcing > 0;
  return (
    <Notice tone={isEnforced ? 'warn' : 'bad'} title={isEnforced ? 'Suspended' : 'Suspended, not enforced'}>
      {describeEnforcement(enforcement)} A call that still gets through is reported as a policy violation.
    </Notice>
  );
}

interface SuspendSwitchProps {
  subject: ToolRef;
  isSuspended: boolean;
  enforcement: Enforcement;
  suspend: ToolAction;
}

export function SuspendSwitch({ subject, isSuspended, enforcement, suspend }: SuspendSwitchProps): ReactNode {
  const verb = isSuspended ? 'Resume' : 'Suspend';
  const hasGuards = enforcement.enforcing + enforcement.behind > 0;
  const effect = hasGuards
    ? 'Guards stop its calls within 10 seconds.'
    : 'No running instance of this agent enforces policies, so its calls will be reported but not stopped.';
  return (
    <FormDialog
      title={`${verb} this tool`}
      description={isSuspended ? 'The agent may call it again.' : effect}
      trigger={
        <Button>
          {isSuspended ? <CirclePlay /> : <CirclePause />}
          {verb}
        </Button>
      }
      action={suspend}
      values={{ ref: subject, suspended: !isSuspended }}
      submit={<Submit variant={isSuspended ? 'primary' : 'danger'}>{verb} tool</Submit>}
    />
  );
}
