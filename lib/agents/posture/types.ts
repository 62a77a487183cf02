import * as z from 'zod';
import type { ActivityGroup } from '@/lib/agents/activity';
import type { RegressionRun } from '@/lib/agents/regression-runs';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import type { Version } from '@/lib/tools/types';

export interface ToolFacts {
  name: string;
  policy?: ToolPolicy;
  /** The definitions that are in use. Empty when the tool was only ever called. */
  versions: Pick<Version, 'verdict' | 'standing'>[];
}

export interface AlertFacts {
  id: string;
  rule: string;
  tool: string;
  sentence: string;
}

/** All that the checks may look at. */
export interface PostureFacts {
  sessions: ActivityGroup[];
  tools: ToolFacts[];
  /** Those of level `secret` that entered a prompt. */
  secretFields: string[];
  /** Neither resolved nor dismissed. */
  alerts: AlertFacts[];
  /** The monitors that are off, for all of the agent or for a tool or an environment. */
  off: { rule: string; tool?: string; environment?: string }[];
  lastRun?: RegressionRun;
  /** Absent when prompts were not seen, or vary too much to be versioned. */
  promptChangedAt?: Date;
  /** When each tool last got a new definition. */
  descriptionChanges: { tool: string; time: Date }[];
}

export const offenderSchema = z.object({
  kind: z.enum(['tool', 'alert', 'field', 'rule', 'findings', 'calls', 'prompt']),
  name: z.string().describe("The tool's, field's or rule's name, or the alert's id"),
  problem: z.string(),
});

export const verdictSchema = z.object({
  result: z.enum(['pass', 'fail', 'not-enough-evidence']),
  reason: z.string(),
  offenders: z.array(offenderSchema),
});

export type Offender = z.infer<typeof offenderSchema>;
export type Verdict = z.infer<typeof verdictSchema>;

export interface Check {
  id: string;
  title: string;
  /** Where on a tool's page its fault is put right. */
  toolTab?: 'versions' | 'policy';
  judge(facts: PostureFacts): Verdict;
}
