import { ZodError } from 'zod';
import type { Operation, PathParameters } from '@/lib/api/operation';
import { log } from '@/lib/log';
import { UserError } from '@/lib/user-error';
import { type Access, demand, Forbidden } from './access';
import { accessForKey } from './key-access';
import { accessForUser, userOf } from './user-access';

export interface ApiCall<Query, Body> {
  access: Access;
  request: Request;
  params: PathParameters;
  query: Query;
  body: Body;
}

export interface Route {
  (request: Request, context: { params: Promise<object> }): Promise<Response>;
  operation: Operation;
}

const MAX_JSON_BYTES = 2 ** 22;

/** A script sends a key. The dashboard sends its cookie, and names the project in the query. */
async function authenticate({ headers }: Request, projectSlug?: string): Promise<Access | undefined> {
  if (headers.has('authorization') || !projectSlug) return accessForKey(headers.get('authorization'));
  const user = await userOf(headers);
  return user && accessForUser(user, projectSlug);
}

export function failure(status: number, error: string): Response {
  return Response.json({ error }, { status, headers: status === 401 ? { 'www-authenticate': 'Bearer' } : {} });
}

export function toFailure(error: unknown): Response {
  if (error instanceof Forbidden) return failure(403, error.message);
  if (error instanceof UserError) return failure(400, error.message);
  if (error instanceof ZodError) {
    return failure(400, error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`).join('; '));
  }
  log.error({ err: error }, 'An API request failed');
  return failure(503, 'The request could not be completed. Try again.');
}

export async function readText(request: Request): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bodyOf(request)) {
    length += chunk.length;
    if (length > MAX_JSON_BYTES) throw new UserError(`The body is over ${MAX_JSON_BYTES / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export async function readJson(request: Request): Promise<unknown> {
  return new Response(await readText(request))
    .json()
    .catch(() => Promise.reject(new UserError('The body is not JSON.')));
}

export async function* bodyOf(request: Request): AsyncGenerator<Uint8Array> {
  yield* (request.body ?? []) as AsyncIterable<Uint8Array>;
}

/** The handler returns a Response, a value to send as JSON, or `undefined` for 404. */
export function apiRoute<Query, Body>(
  operation: Operation<Query, Body>,
  handle: (call: ApiCall<Query, Body>) => Promise<unknown>,
): Route {
  async function answer(request: Request, params: PathParameters): Promise<Response> {
    const given = Object.fromEntries(new URL(request.url).searchParams);
    const access = await authenticate(request, given.project);
    if (!access) return failure(401, 'Send a valid key as "Authorization: Bearer KEY".');
    demand(access, operation.needs);
    if (request.url.includes('%00')) throw new UserError('The URL holds a NUL character.');
    const query = operation.query?.parse(given) as Query;
    const body = operation.body?.parse(await readJson(request)) as Body;
    const result = await handle({ access, request, params, query, body });
    if (result === undefined) return failure(404, 'Not found.');
    return result instanceof Response ? result : Response.json(result, { status: operation.status });
  }
  async function route(request: Request, { params }: { params: Promise<object> }): Promise<Response> {
    const response = await answer(request, (await params) as PathParameters).catch(toFailure);
    response.headers.set('cache-control', 'no-store');
    return response;
  }
  return Object.assign(route, { operation });
}
