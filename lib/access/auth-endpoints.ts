import * as z from 'zod';
import { publicUrl } from '@/lib/public-url';
import { emailSchema, newUserSchema } from './credentials';
import type { LoggedAction } from './log-access';
import { loginPath, nextPath } from './next-path';

export interface AuthEndpoint {
  /** What better-auth is given. Every other option of the endpoint is dropped. Without it, the method is GET. */
  body?: z.ZodType<Record<string, unknown>>;
  /** The secret that it checks. Such an endpoint is throttled, and its failures are logged. */
  checks?: 'password' | 'code' | 'backup code';
  /** What is logged when a user who is signed in succeeds. */
  action?: LoggedAction;
  usesProvider?: true;
}

const secret = z.string().max(1000);
const withPassword = z.object({ password: secret });
const withCode = z.object({ code: secret.transform((code) => code.replace(/\s/g, '')) });

const toProvider = (onFailure: (next: string) => string): AuthEndpoint => ({
  usesProvider: true,
  body: z.object({ next: z.string().optional().transform(nextPath) }).transform(({ next }) => ({
    provider: 'oidc',
    callbackURL: publicUrl() + next,
    errorCallbackURL: publicUrl() + onFailure(next),
  })),
});

/** The part of better-auth that is served, by its path below /api/auth. */
export const AUTH_ENDPOINTS = new Map<string, AuthEndpoint>(
  Object.entries({
    'sign-in/email': { body: withPassword.extend({ email: emailSchema }), checks: 'password' },
    'sign-out': { body: z.object({}), action: 'user.sign-out' },
    'change-password': {
      body: z
        .object({ currentPassword: secret, newPassword: newUserSchema.shape.password })
        .transform((passwords) => ({ ...passwords, revokeOtherSessions: true })),
      checks: 'password',
      action: 'account.change-password',
    },
    'revoke-other-sessions': { body: z.object({}), action: 'user.sign-out-elsewhere' },
    'two-factor/enable': { body: withPassword, checks: 'password' },
    'two-factor/verify-totp': { body: withCode, checks: 'code', action: 'account.add-second-factor' },
    'two-factor/verify-backup-code': { body: withCode, checks: 'backup code' },
    'two-factor/generate-backup-codes': { body: withPassword, checks: 'password', action: 'account.renew-codes' },
    'two-factor/disable': { body: withPassword, checks: 'password', action: 'account.remove-second-factor' },
    'sign-in/social': toProvider(loginPath),
    'link-social': toProvider((next) => next),
    'callback/oidc': { usesProvider: true, action: 'account.link-provider' },
  } satisfies Record<string, AuthEndpoint>),
);
