import { createContext, use } from 'react';
import type { Triage } from '@/lib/alerts/triage';
import type { AlertStatus } from '@/lib/db/generated/enums';

export type Action = Triage['action'];

export interface Target {
  id: string;
  status: AlertStatus;
}

export interface TriageControls {
  selected: Target[];
  select(ids: string[], isSelected: boolean): void;
  /** Acts on the open alert, or else the selection, or else the row in focus. Some actions first ask for more. */
  start(action: Action): void;
  /** A dialog is open, so keys must do nothing behind it. */
  isAsking: boolean;
}

export const ACTIONS: Record<Action, { label: string; key: string; done: string; leadsTo?: AlertStatus }> = {
  acknowledge: { label: 'Acknowledge', key: 'a', done: 'acknowledged', leadsTo: 'acknowledged' },
  resolve: { label: 'Resolve', key: 'e', done: 'resolved', leadsTo: 'resolved' },
  reopen: { label: 'Reopen', key: 'u', done: 'reopened', leadsTo: 'open' },
  snooze: { label: 'Snooze', key: 's', done: 'snoozed' },
  assign: { label: 'Assign', key: 'i', done: 'updated' },
  false_positive: { label: 'False positive', key: 'f', done: 'marked as false positive', leadsTo: 'false_positive' },
};

export const TriageContext = createContext<TriageControls | undefined>(undefined);

/** Undefined for someone who may not triage. */
export const useTriage = (): TriageControls | undefined => use(TriageContext);
