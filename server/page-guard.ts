import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { ownOrigins, PATH_HEADER } from '@/lib/access/origins';
import { publicUrl } from '@/lib/public-url';

const FIXED_HEADERS = new Map([
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
  // "no-referrer" would also blank the Origin header of our own forms.
  ['referrer-policy', 'same-origin'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['permissions-policy', 'camera=(), microphone=(), geolocation=()'],
]);

/** Next's development mode evaluates code, and adds styles with no nonce. */
function contentPolicy(dev: boolean): string {
  const nonce = `'nonce-${randomBytes(16).toString('base64')}'`;
  return [
    "default-src 'none'",
    `script-src ${nonce} 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : nonce}`,
    // React writes positions and colours as attributes, which cannot carry a nonce.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Another site can make a browser send a change, with its cookies, but never with a bearer key. */
function mayBeForged({ method, headers }: IncomingMessage): boolean {
  if (method === 'GET' || method === 'HEAD') return false;
  return (headers.cookie ?? headers.origin) !== undefined && !/^bearer /i.test(headers.authorization ?? '');
}

/**
 * Sets the security headers, and refuses a change that another site asked for. Returns whether the request may go on.
 * It runs ahead of Next, whose own proxy layer would hold each upload in memory.
 */
export function guardPage(request: IncomingMessage, response: ServerResponse, dev: boolean): boolean {
  const { headers } = request;
  const policy = contentPolicy(dev);
  response.setHeaders(FIXED_HEADERS).setHeader('content-security-policy', policy);
  if (publicUrl().startsWith('https:')) response.setHeader('strict-transport-security', 'max-age=31536000');
  // Next reads the nonce for its scripts from the request.
  headers['content-security-policy'] = policy;
  headers[PATH_HEADER] = request.url;

  const origin = ownOrigins(headers.host).find((own) => own === headers.origin);
  // Next compares an action's origin with this, and a proxy may not have passed the host on.
  headers['x-forwarded-host'] = origin?.replace(/^https?:\/\//, '') ?? headers.host;
  if (origin || !mayBeForged(request)) return true;
  const error = 'This request came from another site. Behind a proxy, set HEADWATER_URL to the address in the browser.';
  response.writeHead(403, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  return false;
}
