import { projectPath, withQuery } from '@/lib/views/paths';

export const STEP_IDS = ['symptom', 'context', 'description', 'dispatch', 'return-path', 'root-cause'] as const;
export type StepId = (typeof STEP_IDS)[number];

export const STEPS: Record<StepId, { title: string; question: string }> = {
  symptom: { title: 'Symptom', question: "Was it in a reply, in a tool's arguments, or seen outside?" },
  context: { title: 'Context', question: 'What was in the prompt at that moment?' },
  description: { title: 'Description', question: "What did the tool's description say, and had anyone reviewed it?" },
  dispatch: { title: 'Dispatch', question: 'Did any check run on the arguments?' },
  'return-path': { title: 'Return path', question: 'What did results carry back into the context?' },
  'root-cause': { title: 'Root cause', question: 'What has to change?' },
};

export const CAUSE_IDS = [
  'over-exposed-context',
  'ungoverned-description',
  'missing-argument-validation',
  'uncleaned-tool-result',
  'monitoring-gap',
] as const;
export type CauseId = (typeof CAUSE_IDS)[number];

export const CAUSES: Record<CauseId, string> = {
  'over-exposed-context': 'Over-exposed context',
  'ungoverned-description': 'Ungoverned description',
  'missing-argument-validation': 'Missing argument validation',
  'uncleaned-tool-result': 'Uncleaned tool result',
  'monitoring-gap': 'Monitoring gap',
};

export const INCIDENT_STATUSES = ['open', 'mitigated', 'resolved'] as const;
export type IncidentStatus = (typeof INCIDENT_STATUSES)[number];

export const incidentName = (number: number): string => `INC-${number}`;

export const incidentsPath = (project: string): string => `${projectPath(project)}/incidents`;

export type IncidentPage = '' | '/what-if' | '/timeline' | '/records' | '/print';

/** `session` is the key of the linked session to replay. */
export function incidentPath(project: string, id: string, page: IncidentPage = '', session?: string | null): string {
  return withQuery(`${incidentsPath(project)}/${id}${page}`, { session });
}
