/** The calls that share a baseline. `environment` is `''` when the sender names none. */
export interface Stream {
  projectId: number;
  agent: string;
  tool: string;
  environment: string;
}

/** Epoch milliseconds, from the start of one minute up to the start of another. */
export interface Stretch {
  from: number;
  to: number;
}

/** A condition that takes `valuesOf(stream)` as the first four parameters. */
export const IN_STREAM = 'project_id = $1 AND agent = $2 AND tool = $3 AND environment = $4';

export function valuesOf({ projectId, agent, tool, environment }: Stream, ...more: unknown[]): unknown[] {
  return [projectId, agent, tool, environment, ...more];
}

export function columnsOf({ projectId, agent, tool, environment }: Stream): Record<string, unknown> {
  return { project_id: projectId, agent, tool, environment };
}

export const toDate = (time: number): Date => new Date(time);

/** SQL that reads a time column as epoch milliseconds. */
export const epoch = (column: string): string => `(extract(epoch FROM ${column}) * 1000)::float8`;
