import { CircleCheck, CircleDot, CircleDotDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { capitalise } from '@/components/ui/format';
import { INCIDENT_STATUSES, type IncidentStatus } from '@/lib/incidents/names';

const ICONS = {
  open: <CircleDot className="text-bad" />,
  mitigated: <CircleDotDashed className="text-warn" />,
  resolved: <CircleCheck className="text-good" />,
};

export function Status({ status }: { status: IncidentStatus }): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      {ICONS[status]}
      {capitalise(status)}
    </span>
  );
}

export const STATUS_OPTIONS = INCIDENT_STATUSES.map((value) => ({ value, label: <Status status={value} /> }));
