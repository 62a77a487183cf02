import ipaddr from 'ipaddr.js';
import { pool } from '@/lib/db/pool';
import { hashToken } from './key-access';

export const WINDOW_SECONDS = 15 * 60;

export type Limit = [counted: string, most: number];

/** One customer of an IPv6 network holds a whole /64. */
function networkOf(address: string): string {
  const parsed = ipaddr.isValid(address) ? ipaddr.process(address) : undefined;
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : String(parsed);
}

/** The narrowest first: what it refuses is not counted further, so one address cannot lock an account for others. */
export function guessLimits(address: string, email: string): Limit[] {
  const network = networkOf(address);
  return [
    [`pair ${network} ${email}`, 10],
    [`network ${network}`, 100],
    [`account ${email}`, 30],
  ];
}

/** Counts an attempt before it is judged, so that many at once cannot all slip in. Returns whether it may go on. */
export async function admit(limits: Limit[]): Promise<boolean> {
  await pool().query(
    'DELETE FROM attempts WHERE key IN (SELECT key FROM attempts WHERE expires_at < now() FOR UPDATE SKIP LOCKED)',
  );
  for (const [index, [counted, most]] of limits.entries()) {
    const { rowCount } = await pool().query(
      `INSERT INTO attempts (key, count, expires_at) VALUES ($1, 1, now() + make_interval(secs => $3))
       ON CONFLICT (key) DO UPDATE SET count = attempts.count + 1 WHERE attempts.count < $2`,
      [hashToken(counted), most, WINDOW_SECONDS],
    );
    if (rowCount === 0) {
      await refund(limits.slice(0, index));
      return false;
    }
  }
  return true;
}

/** For an attempt that was right. */
export async function refund(limits: Limit[]): Promise<void> {
  for (const [counted] of limits) {
    await pool().query('UPDATE attempts SET count = count - 1 WHERE key = $1 AND count > 0', [hashToken(counted)]);
  }
}
