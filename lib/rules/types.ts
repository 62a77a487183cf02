export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A range of one field of one step. */
export interface Pointer {
  step: string;
  path: string;
  start: number;
  end: number;
}

/** What a finding's sentence is rendered from. Names and kinds only, because they are stored in plain. */
export type Facts = Record<string, string | number | boolean>;

export interface Finding {
  rule: string;
  severity: Severity;
  /** Stays the same when the session is analysed again. May hold content, so only its keyed digest is stored. */
  identity: string;
  traceId: string;
  time: number;
  /** With the rule and the agent, `tool` and `target` decide which alert a finding joins. `''` when there is none. */
  tool: string;
  /** The field or destination domain concerned, free of values and array indexes. */
  target: string;
  facts: Facts;
  /** Where it showed. Absent when the finding is about the session as a whole. */
  sink?: Pointer;
  source?: Pointer;
  /** The places between source and sink, in the order of the flow. */
  hops: Pointer[];
}
