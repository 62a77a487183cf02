import { projectPath, withQuery } from '@/lib/views/paths';

/** A URL swallows a segment that is empty, `.` or `..`, so such a name gets a tilde, as does one that starts with one. */
const segmentOf = (agent: string): string => encodeURIComponent(/^(?:\.{0,2}$|~)/.test(agent) ? `~${agent}` : agent);

export const agentOfSegment = (decoded: string): string => decoded.replace(/^~|\0/g, '');

export const agentsPath = (project: string): string => `${projectPath(project)}/agents`;
export const agentPath = (project: string, agent: string, query: { prompt?: string } = {}): string =>
  withQuery(`${agentsPath(project)}/${segmentOf(agent)}`, query);
