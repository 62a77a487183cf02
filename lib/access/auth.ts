import { type Auth, type BetterAuthOptions, betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { twoFactor } from 'better-auth/plugins/two-factor';
import { db } from '@/lib/db/client';
import { unwrap } from '@/lib/keys/wrapping';
import { log } from '@/lib/log';
import { publicUrl } from '@/lib/public-url';
import { MIN_PASSWORD_LENGTH } from './credentials';
import { ownOrigins } from './origins';

const LOGIN_SECONDS = 7 * 24 * 3600;

export async function createAuth(options: BetterAuthOptions): Promise<Auth> {
  const { wrappedAuthSecret } = await db().instance.findFirstOrThrow();
  return betterAuth<BetterAuthOptions>({
    appName: 'Headwater',
    baseURL: publicUrl(),
    secret: unwrap(wrappedAuthSecret).toString('hex'),
    database: prismaAdapter(db(), { provider: 'postgresql' }),
    session: { modelName: 'login', expiresIn: LOGIN_SECONDS, disableSessionRefresh: true },
    trustedOrigins: (request) => ownOrigins(request?.headers.get('host')),
    // Its counts know nothing of accounts. Ours are in throttle.ts.
    rateLimit: { enabled: false },
    advanced: {
      // Unless told, it skips the check wherever a variable named TEST is set.
      disableOriginCheck: false,
      cookiePrefix: 'headwater',
      useSecureCookies: publicUrl().startsWith('https:'),
    },
    onAPIError: { errorURL: '/login' },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, reason) => log.warn({ reason }, 'A sign-in failed') },
    ...options,
  });
}

let instance: Auth | undefined;

export async function auth(): Promise<Auth> {
  instance ??= await createAuth({
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    plugins: [twoFactor()],
  });
  return instance;
}
