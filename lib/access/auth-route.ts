import { parseCookies } from 'better-auth/cookies';
import { db } from '@/lib/db/client';
import { log } from '@/lib/log';
import { failure, readJson } from './api-route';
import { auth } from './auth';
import { AUTH_ENDPOINTS, type AuthEndpoint } from './auth-endpoints';
import { logForUser } from './log-access';
import { providerName, signOnAuth } from './single-sign-on';
import { admit, guessLimits, type Limit, refund, WINDOW_SECONDS } from './throttle';
import { type SignedInUser, userOf } from './user-access';

type Body = Record<string, unknown> | undefined;

/** Who is trying to sign in: the address that was typed, or whoever gave a right password and now owes a code. */
async function claimantOf(headers: Headers, body: Body): Promise<SignedInUser | null> {
  if (body?.email) return db().user.findUnique({ where: { email: String(body.email) } });
  const { createAuthCookie } = await (await auth()).$context;
  const signed = parseCookies(headers.get('cookie') ?? '').get(createAuthCookie('two_factor').name);
  const identifier = signed?.match(/^2fa-[\w-]+/)?.[0];
  const challenge = identifier && (await db().verification.findFirst({ where: { identifier } }));
  return challenge ? db().user.findUnique({ where: { id: challenge.value } }) : null;
}

async function forward(request: Request, { usesProvider }: AuthEndpoint, body: Body): Promise<Response> {
  const { url, method, headers } = request;
  const { handler } = await (usesProvider ? signOnAuth() : auth());
  const response = await handler(new Request(url, { method, headers, body: JSON.stringify(body) }));
  // A browser that came over TLS gets secure cookies, even where HEADWATER_URL does not say so.
  if (!headers.get('origin')?.startsWith('https:')) return response;
  const cookies = response.headers.getSetCookie();
  response.headers.delete('set-cookie');
  for (const cookie of cookies) response.headers.append('set-cookie', `${cookie.replace(/; Secure/i, '')}; Secure`);
  return response;
}

function signedInBy(response: Response): Promise<SignedInUser | undefined> {
  const pairs = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  return userOf(new Headers({ cookie: pairs.join('; ') }));
}

/** An endpoint that answers with a redirect puts its failure in the query. */
const succeeded = ({ status, headers }: Response): boolean =>
  status < 400 && !/[?&]error=/.test(headers.get('location') ?? '');

/** They hold people's addresses, and nothing else would remove them. */
async function dropExpired(): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await Promise.all([
    db().login.deleteMany(expired),
    db().verification.deleteMany(expired),
    db().invitation.deleteMany(expired),
  ]);
}

/** Serves better-auth's endpoints with throttling that every server shares, and writes the access log. */
export async function answerAuth(request: Request, path: string): Promise<Response> {
  const endpoint = AUTH_ENDPOINTS.get(path);
  if (!endpoint || (endpoint.usesProvider && !providerName()) || request.method !== (endpoint.body ? 'POST' : 'GET')) {
    return failure(404, 'Not found.');
  }
  const { checks, action } = endpoint;
  const address = request.headers.get('x-forwarded-for') ?? '';
  const body = endpoint.body?.parse(await readJson(request));
  const current = body?.email ? undefined : await userOf(request.headers);
  const user = current ?? (await claimantOf(request.headers, body));

  const limits = checks ? guessLimits(address, String(body?.email ?? user?.email)) : [];
  if (!(await admit(limits))) {
    log.warn({ address }, 'A sign-in was throttled');
    return Response.json(
      { error: 'Too many attempts.' },
      { status: 429, headers: { 'retry-after': `${WINDOW_SECONDS}` } },
    );
  }
  // A code stays right for a minute or so, and someone may have seen it typed.
  const singleUse: Limit[] = checks === 'code' && user && !current ? [[`code ${user.id} ${body?.code}`, 1]] : [];
  const response = (await admit(singleUse)) ? await forward(request, endpoint, body) : failure(401, 'Wrong code.');

  const how = `${checks ?? 'single sign-on'} from ${address}`;
  if (!succeeded(response)) {
    if (checks) log.warn({ address }, `A wrong ${checks} was given`);
    if (checks && user)
      await logForUser(user, current ? 'account.change-failed' : 'user.sign-in-failed', `wrong ${how}`);
    return response;
  }
  await refund(limits);
  await dropExpired();
  const arrived = await signedInBy(response);
  if (arrived && (!current || endpoint.usesProvider)) await logForUser(arrived, 'user.sign-in', how);
  else if (current && action) await logForUser(current, action, `from ${address}`);
  return response;
}
