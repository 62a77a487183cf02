import { createHash, createHmac, randomUUID } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import { ADMIN, type Server } from '../support/server';

export const PASSWORD = ADMIN.password;

/** A browser without the browser: it keeps cookies, names its origin and follows no redirect. */
export function visitor(origin: string, fixedHeaders = {}) {
  const jar = new Map<string, string>();
  const it = {
    jar,
    async fetch(path: string, init: RequestInit = {}) {
      const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
      const headers = { origin, ...(cookie && { cookie }), ...fixedHeaders, ...init.headers };
      const response = await fetch(new URL(path, origin), { redirect: 'manual', ...init, headers });
      for (const line of response.headers.getSetCookie()) {
        const [, name = '', value] = line.match(/^([^=]+)=([^;]*)/) ?? [];
        value ? jar.set(name, value) : jar.delete(name);
      }
      return response;
    },
    post: (path: string, body: object = {}) =>
      it.fetch(path, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }),
    auth: (path: string, body: object = {}) => it.post(`/api/auth/${path}`, body),
    signIn: async (email: string, password = PASSWORD) => (await it.auth('sign-in/email', { email, password })).status,
    api: (path: string, init?: RequestInit) =>
      it.fetch(`/api/v1/${path}${path.includes('?') ? '&' : '?'}project=default`, init),
    isIn: async () => (await it.api('status')).ok,
  };
  return it;
}

export type Visitor = ReturnType<typeof visitor>;

export async function signedIn(server: Server, email = ADMIN.email) {
  const person = visitor(server.url);
  const status = await person.signIn(email);
  if (status !== 200) throw new Error(`${email} could not sign in: ${status}`);
  return person;
}

let passwordHash: Promise<string> | undefined;

/** Straight into the database. The browser's tests go through invitations. */
export async function addMember(server: Server, email: string, role: string, project = 'default') {
  const id = randomUUID();
  passwordHash ??= hashPassword(PASSWORD);
  await server.sql(
    `WITH person AS (INSERT INTO users (id, name, email, updated_at) VALUES ($1, $2, $2, now())),
       account AS (INSERT INTO accounts (id, user_id, provider_id, account_id, password, updated_at)
         VALUES ($1, $1, 'credential', $1, $3, now()))
     INSERT INTO members (project_id, user_id, role) SELECT id, $1, $4 FROM projects WHERE slug = $5`,
    [id, email, await passwordHash, role, project],
  );
  return id;
}

export const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** What an authenticator app shows for this key, by RFC 6238. */
export function totp(key: string, stepsAhead = 0) {
  const bits = [...key].map((letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const secret = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const digest = createHmac('sha1', secret).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** Oldest first, as "action subject". */
export async function loggedFor(server: Server, actor: string) {
  const rows = await server.sql('SELECT action, subject FROM access_log WHERE actor = $1 ORDER BY id', [actor]);
  return rows.map(({ action, subject }) => `${action} ${subject}`);
}
