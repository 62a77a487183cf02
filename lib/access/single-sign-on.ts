import { APIError, type Auth } from 'better-auth';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { db } from '@/lib/db/client';
import { createAuth } from './auth';

/** What the button calls the provider, when there is one. */
export function providerName(): string | undefined {
  return process.env.HEADWATER_OIDC_ISSUER ? process.env.HEADWATER_OIDC_NAME || 'single sign-on' : undefined;
}

/** The account alone opens nothing: its owner must still follow the invitation's link. */
async function admitOnlyInvited({ email, emailVerified }: { email: string; emailVerified: boolean }): Promise<void> {
  if (!emailVerified) throw new APIError('FORBIDDEN', { code: 'email_not_verified', message: 'Not verified' });
  const invitations = await db().invitation.count({ where: { email, expiresAt: { gt: new Date() } } });
  if (invitations === 0) throw new APIError('FORBIDDEN', { code: 'not_invited', message: 'Not invited' });
}

/** Nothing is asked of the provider after sign-in, so its tokens would only be a risk. */
const dropTokens = async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } });

let instance: Auth | undefined;

/** Apart from `auth`, with the same cookies, so that a provider that hangs cannot hold up pages and passwords. */
export async function signOnAuth(): Promise<Auth> {
  const issuer = (process.env.HEADWATER_OIDC_ISSUER ?? '').replace(/\/$/, '');
  const provider = genericOAuth({
    config: [
      {
        providerId: 'oidc',
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        clientId: process.env.HEADWATER_OIDC_CLIENT_ID ?? '',
        clientSecret: process.env.HEADWATER_OIDC_CLIENT_SECRET || undefined,
        scopes: ['openid', 'email', 'profile'],
        requireIdTokenVerification: true,
        // A later provider may give the same subject to someone else.
        accountSubject: ({ profile }) => `${issuer} ${profile.sub}`,
        // Some providers leave the claim out. One that denies it is believed.
        mapProfileToUser: (profile) => ({ emailVerified: String(profile.email_verified) !== 'false' }),
      },
    ],
  });
  instance ??= await createAuth({
    plugins: [provider],
    // Nobody checks the address of a password account, so an equal address is no proof of the same person.
    account: { accountLinking: { disableImplicitLinking: true } },
    databaseHooks: {
      user: { create: { before: admitOnlyInvited } },
      account: { create: { before: dropTokens }, update: { before: dropTokens } },
    },
  });
  return instance;
}
