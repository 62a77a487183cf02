import * as z from 'zod';
import type { Verdict } from '@/lib/policy/audit/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import { agentConfigOf, entryOf, type RulesConfig } from '@/lib/rules/config';
import { plainLabel } from '@/lib/sensitive/plain-name';
import type { ToolDefinition } from '@/lib/session/types';

export const nameSchema = z.string().overwrite(plainLabel).min(1);
export const toolRefSchema = z.object({ agent: nameSchema, tool: nameSchema });

/** Identity includes the agent: two agents' `search` are two tools. */
export type ToolRef = z.output<typeof toolRefSchema>;

export const toolKey = ({ agent, tool }: ToolRef): string => JSON.stringify([agent, tool]);
/** For `unnest`. */
export const toolColumns = (tools: ToolRef[]): string[][] => [
  tools.map(({ agent }) => agent),
  tools.map(({ tool }) => tool),
];
export const shortHash = (hash: string): string => hash.slice(0, 8);
export const logSubject = ({ agent, tool, hash }: ToolRef & { hash?: string }): string =>
  `${agent}/${tool}${hash ? `@${shortHash(hash)}` : ''}`;
export const policyIn = (config: RulesConfig, { agent, tool }: ToolRef): ToolPolicy | undefined =>
  entryOf(agentConfigOf(config, agent).tools, tool);

/**
 * `baseline`: the first seen, with nothing approved against it. `announced`: by a release, before traffic showed it.
 * `changed`: in traffic, and none of those. `unseen`: imported, and neither reviewed nor in traffic yet.
 */
export const STANDINGS = ['baseline', 'approved', 'announced', 'changed', 'rejected', 'unseen'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Sighting {
  sessionKey: string;
  traceId: string;
  stepId: string;
  environment?: string;
}

export interface StoredDefinition extends ToolDefinition {
  /** Too large to keep whole. The hash and the verdict are those of the whole. */
  clipped?: true;
}

export interface StoredVersion extends ToolRef {
  hash: string;
  definition: StoredDefinition;
  verdict: Verdict;
  firstSeenAt: Date | null;
  lastSeenAt: Date | null;
  firstSighting: Sighting | null;
  lastSighting: Sighting | null;
  createdAt: Date;
  addedBy: string | null;
  announcedAt: Date | null;
  /** Announced before traffic showed it. */
  planned: boolean;
  commit: string | null;
  review: 'approved' | 'rejected' | null;
  reviewedBy: string | null;
  reviewedAt: Date | null;
}

export interface Version extends StoredVersion {
  /** From 1, in order of appearance. */
  number: number;
  standing: Standing;
  /** The hashes of its partial copies: the same definition without its schema, or cut short by the sender. */
  copies: string[];
  /** A sighting later than this is news, since a reviewer had by then rejected or replaced the version. */
  outdatedAt: Date | null;
}
