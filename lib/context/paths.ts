import { projectPath, withQuery } from '@/lib/views/paths';
import type { ContextFilter } from './filter';
import type { AuditedCall } from './types';

export const CONTEXT_VIEWS = ['fields', 'calls', 'users', 'flows'] as const;
export type ContextView = (typeof CONTEXT_VIEWS)[number];

export const callId = ({ sessionKey, number }: Pick<AuditedCall, 'sessionKey' | 'number'>): string =>
  `${sessionKey}-${number}`;

/** `call` opens one call, by its `callId`. */
export function contextPath(
  project: string,
  view: ContextView,
  query: ContextFilter & { call?: string; cursor?: string } = {},
): string {
  return withQuery(`${projectPath(project)}/context`, { view: view === 'fields' ? undefined : view, ...query });
}
