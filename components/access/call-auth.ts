import type { FormResult } from '@/lib/views/form';

const REFUSALS: Record<number, string> = {
  403: 'The server does not accept requests from this address. Open it by the address that it printed at start.',
  429: 'Too many attempts. Wait 15 minutes, then try again.',
};

const REASONS: Record<string, string> = {
  INVALID_TWO_FACTOR_COOKIE: 'This sign-in has run out. Load the page again to start over.',
  TOO_MANY_ATTEMPTS_REQUEST_NEW_CODE: 'Too many wrong codes. Load the page again to start over.',
  PROVIDER_NOT_FOUND: 'The identity provider cannot be reached. The server’s log says why.',
  UNAUTHORIZED: 'You have been signed out. Load the page again.',
};

/** Posts to an endpoint below /api/auth. `wrong` is what to say when it does not accept the input. */
export async function callAuth<Data>(
  path: string,
  input: FormData | object,
  wrong?: string,
): Promise<FormResult<Data>> {
  const response = await fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input instanceof FormData ? Object.fromEntries(input) : input),
  });
  const data = await response.json().catch(() => undefined);
  if (response.ok) return { ok: true, data };
  const refusal = REASONS[data?.code] ?? REFUSALS[response.status] ?? (response.status <= 401 ? wrong : undefined);
  return { ok: false, message: refusal ?? 'The server could not do that. Try again.' };
}

export function signIn(form: FormData): Promise<FormResult<{ twoFactorRedirect?: true }>> {
  return callAuth('sign-in/email', form, 'That e-mail address or password is wrong.');
}

/** A full load also drops the pages that the router has cached. */
export async function signOut(then = '/login'): Promise<void> {
  await callAuth('sign-out', {});
  window.location.assign(then);
}
