import { projectPath, withQuery } from '@/lib/views/paths';
import type { ToolRef } from './types';

export const toolsPath = (project: string): string => `${projectPath(project)}/tools`;

/** The names go in the query, since a sender may call a tool `..` or `a/b`. `version` is a hash, or its start. */
export function toolPath(
  project: string,
  { agent, tool }: ToolRef,
  tab?: 'versions' | 'policy',
  query: { version?: string; against?: string; propose?: string } = {},
): string {
  return withQuery(`${toolsPath(project)}/tool${tab ? `/${tab}` : ''}`, { agent, tool, ...query });
}
