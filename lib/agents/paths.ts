import { projectPath } from '@/lib/views/paths';

export const agentsPath = (project: string): string => `${projectPath(project)}/agents`;
export const agentPath = (project: string, agent: string): string =>
  `${agentsPath(project)}/${encodeURIComponent(agent)}`;
