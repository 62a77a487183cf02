import type { Selection } from './session/types';

type Query = Record<string, string | number | null | undefined>;

/** What Next gives a page. */
export interface PageProps<Params = unknown> {
  params: Promise<{ project: string } & Params>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const projectPath = (project: string): string => `/p/${project}`;

export const alertPath = (project: string, alert: string): string =>
  withQuery(`${projectPath(project)}/alerts`, { alert });

/** A session is named by its key, since its id is often an e-mail address. */
export function sessionPath(project: string, sessionKey: string, selection?: Selection): string {
  return withQuery(`${projectPath(project)}/sessions/${sessionKey}`, { ...selection });
}

/** A page's query, without parameters that are repeated or hold a NUL, which Postgres refuses. */
export async function queryOf({ searchParams }: Pick<PageProps, 'searchParams'>): Promise<Record<string, string>> {
  const entries = Object.entries(await searchParams);
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string' && !entry[1].includes('\0')),
  );
}
