import { projectPath, withQuery } from '@/lib/views/paths';
import type { ContextFilter } from './filter';

export const CONTEXT_VIEWS = ['fields', 'calls', 'users', 'flows'] as const;
export type ContextView = (typeof CONTEXT_VIEWS)[number];

/** `call` opens one call: its session's key, a dash and its number. */
export function contextPath(
  project: string,
  view: ContextView,
  query: ContextFilter & { call?: string; cursor?: string } = {},
): string {
  return withQuery(`${projectPath(project)}/context`, { view: view === 'fields' ? undefined : view, ...query });
}
