import { type Auth, type BetterAuthOptions, betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { nextCookies } from 'better-auth/next-js';
import { db } from '@/lib/db/client';
import { unwrap } from '@/lib/keys/wrapping';
import { publicUrl } from '@/lib/public-url';
import { MIN_PASSWORD_LENGTH } from './first-admin';
import { ownOrigins } from './origins';

let instance: Auth | undefined;

export async function auth(): Promise<Auth> {
  if (instance) return instance;
  const { wrappedAuthSecret } = await db().instance.findFirstOrThrow();
  instance ??= betterAuth<BetterAuthOptions>({
    appName: 'Headwater',
    baseURL: publicUrl(),
    secret: unwrap(wrappedAuthSecret).toString('hex'),
    database: prismaAdapter(db(), { provider: 'postgresql' }),
    session: { modelName: 'login' },
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    trustedOrigins: (request) => ownOrigins(request?.headers.get('host')),
    rateLimit: { enabled: true, customRules: { '/sign-in/email': { window: 60, max: 20 } } },
    advanced: { cookiePrefix: 'headwater', useSecureCookies: publicUrl().startsWith('https:') },
    telemetry: { enabled: false },
    logger: { level: 'error' },
    plugins: [nextCookies()],
  });
  return instance;
}
