import { AsyncLocalStorage } from 'node:async_hooks';
import type { LRUCache } from 'lru-cache';
import type { ToolDefinition } from '@/lib/session/types';
import type { Conversation } from './guard/conversation';
import type { PolicySource } from './policy-source';
import type { DeclaredValues } from './record/declared-values';
import type { Recorder } from './record/recorder';
import type { Scope } from './scope';
import type { Options } from './types';

/** What the parts of one `Headwater` share. */
export interface Runtime {
  options: Options;
  enforced: boolean;
  policy: PolicySource;
  recorder: Recorder;
  declared: DeclaredValues;
  conversations: LRUCache<string, Conversation>;
  /** When each rate-limited tool ran in the last minute. */
  recentCalls: Map<string, number[]>;
  report(problem: string, cause: unknown): void;
}

/** How the test kit stands between an agent and its tools. Nothing is exported during a trial. */
export interface Trial {
  definition(real: ToolDefinition): ToolDefinition;
  result(run: () => unknown): unknown;
  /** A turn of each session, by its id. */
  scopes: Map<string, Scope>;
}

export const trials = new AsyncLocalStorage<Trial>();
