import { UserError } from '@/lib/user-error';

export interface ServerOptions {
  url?: string;
}

export function serverUrl({ url }: ServerOptions): string {
  return (url || process.env.HEADWATER_URL || `http://127.0.0.1:${process.env.PORT || 4318}`).replace(/\/$/, '');
}

/** A key comes from the environment, since other users of a machine can read a command's arguments. */
export async function callServer<Answer>(options: ServerOptions, path: string, init: RequestInit): Promise<Answer> {
  const { env } = process;
  const base = serverUrl(options);
  const key = env.HEADWATER_API_KEY || env.HEADWATER_INGEST_KEY;
  if (!key) throw new UserError('Set HEADWATER_API_KEY to a key of the project. Create one under Settings, Keys.');
  const headers = { ...init.headers, authorization: `Bearer ${key}` };
  const response = await fetch(`${base}/api/v1/${path}`, { ...init, headers }).catch((error: Error) => {
    throw error.cause instanceof UserError
      ? error.cause
      : new UserError(`No Headwater answers at ${base}; start it, or pass --url.`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new UserError(answer?.error ?? `${base} answered ${response.status}.`);
}
