// Every table of the schema is named in this file, and a test fails when one is not.

/** Rows with a `session_key` and no content. They go with their session's records, by age or by erasure. */
export const SESSION_TABLES = [
  'session_calls',
  'context_calls',
  'agent_sessions',
  'exception_hits',
  'session_values',
  'earlier_values',
];

export interface AgedTable {
  table: string;
  /** The primary key, without the project. */
  key: string;
  time: string;
  /** Dated by the sender, so an import of old traffic makes rows that look old. */
  bySpanTime?: true;
  only?: string;
}

/** Rows of no one session. They go when they are older than the period for records. */
export const AGED_TABLES: AgedTable[] = [
  { table: 'access_log', key: 'id', time: 'time' },
  { table: 'alerts', key: 'id', time: 'last_seen_at', only: 'count = 0 AND due_at IS NULL' },
  { table: 'alert_events', key: 'id', time: 'time' },
  { table: 'deliveries', key: 'id', time: 'created_at', only: "status <> 'pending'" },
  { table: 'ingest_counts', key: 'hour, outcome', time: 'last_at' },
  { table: 'regression_runs', key: 'id', time: 'ran_at' },
  { table: 'guard_instances', key: 'agent, instance', time: 'fetched_at' },
  { table: 'agent_minutes', key: 'agent, environment, minute', time: 'minute' },
  { table: 'tool_tallies', key: 'width, agent, tool, environment, start', time: 'start', bySpanTime: true },
  { table: 'tool_destinations', key: 'agent, tool, environment, domain', time: 'last_at', bySpanTime: true },
  { table: 'monitor_exception_hits', key: 'id', time: 'time', bySpanTime: true },
];

/** The rest, by what becomes of them. */
export const OTHER_TABLES = {
  /** Removed with a session's content. */
  content: ['evidence', 'extracts', 'traces', 'loose_traces'],
  /** Removed with a session's records, each in a way of its own. */
  records: ['sessions', 'findings', 'closed_sessions'],
  /** Holds a session against expiry. Erasure deletes the row. */
  hold: ['incident_sessions'],
  /** Emptied by the code that fills them, or of no use within a month. */
  passing: [
    ...['analysis_jobs', 'monitor_jobs', 'settled_findings'],
    ...['logins', 'verifications', 'attempts', 'invitations', 'reveals'],
  ],
  /** Settings, definitions and what people wrote. Kept as long as the project. */
  kept: [
    ...['instance', 'key_slots', 'projects', 'retention_policies', 'erasures'],
    ...['users', 'accounts', 'two_factors', 'members', 'api_keys'],
    ...['rule_config_versions', 'channels', 'tool_versions', 'context_shapes'],
    ...['incidents', 'incident_alerts', 'incident_events'],
  ],
};
