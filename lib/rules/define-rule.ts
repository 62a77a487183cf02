import type { z } from 'zod';
import { perObject } from '@/lib/collections';
import type { Lineage, Range } from '@/lib/lineage/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import type { MessageStep, Session, Step, ToolCallStep, ToolResultStep } from '@/lib/session/types';
import type { AgentConfig, Audience, ConfigInput, RulesConfig } from './config';
import type { Facts, Severity } from './types';

export const RULE_GROUPS = ['leaks', 'hijacks', 'tools', 'monitors'] as const;
export type RuleGroup = (typeof RULE_GROUPS)[number];

/** What a rule may look at. One object serves every rule of a run. */
export interface RuleContext {
  session: Session;
  lineage: Lineage;
  config: RulesConfig;
  agent: AgentConfig;
  /** What the end user wrote and read. A sub-agent's messages are in neither. */
  userMessages: MessageStep[];
  replies: MessageStep[];
  calls: ToolCallStep[];
  results: ToolResultStep[];
  /** The texts of each context field, by its name. Only the SDK, in the agent's process, has them. */
  declaredValues?: Map<string, string[]>;
  /** The step's index in `session.steps`. */
  orderOf(step: Step): number;
  policyOf(tool: string): ToolPolicy | undefined;
}

/** What a rule reports. The engine makes it a finding, and makes `tool`, `target` and `facts` safe to store. */
export interface Hit {
  /** What flowed, or whatever else tells this hit from others at the same step. Exceptions match on it. */
  value: string;
  /** Only when this case is milder or graver than the rule's default. */
  severity?: Severity;
  tool?: string;
  target?: string;
  facts?: Facts;
  sink?: Range;
  source?: Range;
  hops?: Range[];
  /** Further ranges of the sink that this hit accounts for, so that no other leak rule reports them. */
  covers?: Range[];
  /** Gives the trace, span and time of a hit that has neither sink nor source. */
  at?: Pick<Step, 'traceId' | 'spanId' | 'time'>;
}

interface Conversation {
  session(): Session;
}
export type Example = Conversation | { chat: Conversation; config: ConfigInput };

/** What rules and monitors have in common: all that a form, a list or a notification needs. */
export interface RuleInfo<Settings extends z.ZodObject = z.ZodObject> {
  id: string;
  group: RuleGroup;
  title: string;
  /** When it fires, for the catalogue. */
  summary?: string;
  severity: Severity;
  /** What the rule becomes for an audience to which its subject is normal. */
  presets?: Partial<Record<Audience, Severity | 'off'>>;
  tags: string[];
  runbook: string;
  /** Every setting needs a default and a description. */
  settings: Settings;
  /** One plain sentence of what went where. */
  describe(facts: Facts): string;
}

export interface Rule<Settings extends z.ZodObject = z.ZodObject> extends RuleInfo<Settings> {
  detect(context: RuleContext, settings: z.output<Settings>): Hit[];
  examples: { fires: Example[]; quiet: Example[] };
}

export function defineRule<Settings extends z.ZodObject>(rule: Rule<Settings>): Rule<Settings> {
  return rule;
}

/** Shares one computation between the rules of a run. */
export const perRun: <T>(compute: (context: RuleContext) => T) => (context: RuleContext) => T = perObject;
