import { setMaxListeners } from 'node:events';
import type { AlertMessage } from '@/lib/alerts/message';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { log } from '@/lib/log';
import { attempt } from './attempt';
import { DeliveryFailure } from './failure';

/** The pauses after each failure: ten attempts in about a day. */
const RETRY_SECONDS = [5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600];
const LONGEST_ASKED_PAUSE_MS = 3600_000;

interface Claimed {
  id: string;
  attempts: number;
  message: AlertMessage;
}

/**
 * Takes a lease instead of holding a lock, so a slow receiver keeps no connection and a killed server's message goes out
 * a minute later. The messages of one alert go in order, or a late trigger could undo its own resolve.
 */
async function claim(channelId: string): Promise<Claimed | undefined> {
  const { rows } = await pool().query<Claimed>(
    `UPDATE deliveries SET attempts = attempts + 1, next_attempt_at = now() + interval '1 minute' WHERE id = (
       SELECT id FROM deliveries d WHERE status = 'pending' AND channel_id = $1 AND next_attempt_at <= now()
         AND NOT EXISTS (SELECT FROM deliveries earlier WHERE earlier.channel_id = $1 AND earlier.alert_id = d.alert_id
           AND earlier.id < d.id AND earlier.status = 'pending')
       ORDER BY next_attempt_at LIMIT 1 FOR UPDATE SKIP LOCKED
     ) RETURNING id, attempts, message`,
    [channelId],
  );
  return rows[0];
}

function pauseAfter({ retry }: DeliveryFailure, attempts: number): number | undefined {
  const seconds = RETRY_SECONDS[attempts - 1];
  if (retry.never || !seconds) return undefined;
  return Math.max(seconds * 1000 * (1 + Math.random() / 5), Math.min(retry.afterMs ?? 0, LONGEST_ASKED_PAUSE_MS));
}

async function deliverNext(channelId: string, stopping: AbortSignal): Promise<boolean> {
  const claimed = await claim(channelId);
  if (!claimed) return false;
  const channel = await db().channel.findFirst({ where: { id: channelId, enabled: true } });
  const answer = channel
    ? await attempt(channel, claimed.message, stopping)
    : new DeliveryFailure('The channel is switched off', { never: true });
  const isSent = typeof answer === 'string';
  const pauseMs = isSent ? undefined : pauseAfter(answer, claimed.attempts);
  await pool().query(
    `UPDATE deliveries SET status = $3, result = $4, next_attempt_at = now() + $5 * interval '1 ms'
     WHERE id = $1 AND attempts = $2`,
    [
      claimed.id,
      claimed.attempts,
      isSent ? 'delivered' : pauseMs ? 'pending' : 'failed',
      isSent ? answer : answer.message,
      pauseMs ?? 0,
    ],
  );
  return true;
}

/** Empties the outbox with one loop for each channel, so that a dead receiver holds up only its own messages. */
export function createCourier(): { wake(): Promise<void>; stop(): Promise<unknown> } {
  const loops = new Map<string, Promise<unknown>>();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  async function drain(channelId: string): Promise<void> {
    while (!stopping.signal.aborted && (await deliverNext(channelId, stopping.signal)));
  }
  return {
    async wake() {
      const { rows } = await pool().query<{ id: string }>(
        `SELECT DISTINCT channel_id AS id FROM deliveries WHERE status = 'pending' AND next_attempt_at <= now()`,
      );
      for (const { id } of rows.filter((row) => !loops.has(row.id))) {
        const loop = drain(id).catch((err: unknown) => log.error({ err }, 'Delivering notifications failed'));
        loops.set(
          id,
          loop.finally(() => loops.delete(id)),
        );
      }
    },
    stop() {
      stopping.abort();
      return Promise.all(loops.values());
    },
  };
}
