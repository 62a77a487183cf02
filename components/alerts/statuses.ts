import type { AlertStatus } from '@/lib/db/generated/enums';

export const STATUS_LABELS: Record<AlertStatus, string> = {
  open: 'Open',
  acknowledged: 'Acknowledged',
  snoozed: 'Snoozed',
  resolved: 'Resolved',
  false_positive: 'False positive',
};
