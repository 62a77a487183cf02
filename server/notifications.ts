import { pruneAlertLogs, runAlertTimers } from '@/lib/alerts/timers';
import { createCourier } from '@/lib/channels/courier';
import type { OnStop } from './lifetime';
import { repeat } from './repeat';

export function startNotifications(onStop: OnStop): void {
  const courier = createCourier();
  onStop(courier.stop);
  onStop(repeat('Reading the outbox', 500, courier.wake));
  onStop(repeat('Running alert timers', 1000, runAlertTimers));
  onStop(repeat('Pruning the delivery log', 3600_000, pruneAlertLogs));
}
