import { withQuery } from '@/lib/views/paths';

/** Where to go after signing in. Only our own pages, so that a crafted link cannot send the user to another site. */
export function nextPath(wanted: unknown): string {
  if (typeof wanted !== 'string' || !/^\/(?:p\/[\w-]|invite\?)/.test(wanted)) return '/';
  const url = new URL(wanted, 'http://headwater.invalid');
  // Next's router adds this to the requests that it makes itself.
  url.searchParams.delete('_rsc');
  // Dot segments are resolved by now, and may have led out.
  return /^\/(?:p\/|invite$)/.test(url.pathname) ? url.pathname + url.search : '/';
}

export function loginPath(wanted: unknown): string {
  const next = nextPath(wanted);
  return withQuery('/login', { next: next === '/' ? undefined : next });
}
