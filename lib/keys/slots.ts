import { randomBytes, scryptSync } from 'node:crypto';
import { type Sql, transaction } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';
import { decrypt, encrypt } from './cipher';

// A random root key wraps the keys of every project, and each secret key in use wraps a copy of the root key.

interface Slot {
  id: number;
  root: Buffer;
}

const SLOTS_LOCK = 48_656_180;

/** Stretched, because an operator may have chosen the secret key by hand. */
const stretch = (secret: string): Buffer => scryptSync(secret, 'headwater key wrapping', 32);

export async function openSlot(sql: Sql, secret: string): Promise<Slot | undefined> {
  const { rows } = await sql.query<{ id: number; wrapped_root: Buffer }>('SELECT id, wrapped_root FROM key_slots');
  const key = stretch(secret);
  for (const { id, wrapped_root } of rows) {
    try {
      return { id, root: decrypt(key, wrapped_root) };
    } catch {
      // Another secret key's slot.
    }
  }
  return undefined;
}

async function addSlot(sql: Sql, secret: string, root: Buffer): Promise<void> {
  await sql.query('INSERT INTO key_slots (wrapped_root) VALUES ($1)', [encrypt(stretch(secret), root)]);
}

/** For an empty database. */
export function createRootKey(sql: Sql, secret: string): Promise<void> {
  return addSlot(sql, secret, randomBytes(32));
}

/** One change at a time, or two keys could retire each other. */
function withSlot<Result>(secret: string, change: (sql: Sql, slot: Slot) => Promise<Result>): Promise<Result> {
  return transaction(async (sql) => {
    await sql.query('SELECT pg_advisory_xact_lock($1)', [SLOTS_LOCK]);
    const slot = await openSlot(sql, secret);
    if (!slot) throw new UserError('The secret key in use has just been retired.');
    return change(sql, slot);
  });
}

/** Afterwards both keys open the database. */
export function addSecretKey(current: string, added: string): Promise<void> {
  return withSlot(current, async (sql, { root }) => {
    // A key that is added again becomes the newest, which is how a rotation is turned back.
    await sql.query('DELETE FROM key_slots WHERE id = $1', [(await openSlot(sql, added))?.id]);
    await addSlot(sql, added, root);
  });
}

/** Leaves this key as the only one, and returns how many went. An older key cannot retire a newer one. */
export function retireOlderKeys(current: string): Promise<number> {
  return withSlot(current, async (sql, { id }) => {
    const newer = await sql.query('SELECT FROM key_slots WHERE id > $1', [id]);
    if (newer.rowCount) throw new UserError('A newer secret key has been added. Run this with the newest one.');
    return (await sql.query('DELETE FROM key_slots WHERE id < $1', [id])).rowCount ?? 0;
  });
}
