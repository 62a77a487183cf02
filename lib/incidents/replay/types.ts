import type { Lineage, Range } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import type { RuleContext } from '@/lib/rules/define-rule';
import type { Finding } from '@/lib/rules/types';
import type { Session, Step, ToolCallStep, ToolDefinition } from '@/lib/session/types';
import type { Selection } from '@/lib/views/session/types';

export type FrozenFinding = Omit<Finding, 'identity'> & { id: string };

/** One version of a tool's definition, as the registry knew it. Times are epoch milliseconds. */
export interface FrozenVersion {
  /** Libraries send one definition in several forms. */
  hashes: string[];
  definition: ToolDefinition;
  firstSeen?: number;
  review: 'unreviewed' | 'approved' | 'rejected';
  reviewer?: string;
  reviewedAt?: number;
  /** Who imported or announced it. */
  addedBy?: string;
  commit?: string;
  /** Announced before traffic showed it. */
  planned: boolean;
}

/** What the analyst pointed at. With nothing, the replay follows the gravest finding. */
export interface Focus {
  findingId?: string;
  selection?: Selection;
  seenOutside?: boolean;
}

/** Stored, so every later release must read this shape. */
export interface Snapshot {
  version: 1;
  agent: string;
  focus: Focus;
  config: RulesConfig;
  findings: FrozenFinding[];
  /** Each tool's versions, oldest first. */
  tools: { name: string; versions: FrozenVersion[] }[];
}

export interface Recording {
  session: Session;
  lineage: Lineage;
  snapshot: Snapshot;
}

/** One thing that went wrong, from where it started to where it showed. */
export interface Trail {
  finding?: FrozenFinding;
  source?: Range;
  hops: Range[];
  sink?: Range;
  /** The call that it showed in, or that a finding about a tool concerns. */
  call?: ToolCallStep;
  /** The tool that it concerns most. `''` when there is none. */
  tool: string;
  /** Index of the step at which it showed. */
  order: number;
}

export interface Scene extends RuleContext {
  snapshot: Snapshot;
  /** What the incident is about. Absent when nothing was found and nothing selected. */
  lead?: Trail;
  /** The session's other findings, the gravest first. */
  others: Trail[];
}

/** Where a reader can check a sentence: a range, a whole step, a text from elsewhere, or a tool's page. */
export interface Evidence {
  label: string;
  range?: Range;
  /** The text around the range matters as much as the range. */
  isWhole?: true;
  step?: Step;
  text?: string;
  tool?: string;
}

/** Sentences hold names and never values, which are reached through the evidence. */
export interface Answer {
  sentences: string[];
  /** What the evidence cannot tell, and how to get it. */
  missing?: string;
  evidence: Evidence[];
}
