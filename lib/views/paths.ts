export const projectPath = (project: string): string => `/p/${project}`;

export const alertPath = (project: string, alertId: string): string =>
  `${projectPath(project)}/alerts?alert=${alertId}`;

/** A session is named by its key, since its id is often an e-mail address. */
export const sessionPath = (project: string, sessionKey: string): string =>
  `${projectPath(project)}/sessions/${sessionKey}`;
