import { agentConfigOf, entryOf, type RuleException, type RulesConfig } from './config';
import type { RuleInfo } from './define-rule';
import { SEVERITIES, type Severity } from './types';

export interface Scope {
  agent: string;
  environment?: string;
  tool?: string;
}

export interface Tuning {
  enabled: boolean;
  /** Absent when neither the audience nor the configuration sets one. */
  severity?: Severity;
  /** As configured: the rule's schema fills in the defaults. */
  settings?: Record<string, unknown>;
  channels?: string[];
  suspendsTool?: boolean;
}

/** The audience's preset, then the rule's entry, then each override that applies, in the order written. */
export function tuningOf(rule: RuleInfo, config: RulesConfig, scope: Scope): Tuning {
  const preset = rule.presets?.[agentConfigOf(config, scope.agent).audience];
  const tuning: Tuning = { enabled: preset !== 'off', severity: preset === 'off' ? undefined : preset };
  const entry = entryOf(config.rules, rule.id);
  if (!entry) return tuning;
  const overrides = entry.overrides.filter((override) =>
    (['agent', 'environment', 'tool'] as const).every((key) => !override[key] || override[key] === scope[key]),
  );
  for (const { enabled, severity, settings, channels, suspendsTool } of [entry, ...overrides]) {
    tuning.enabled = enabled ?? tuning.enabled;
    tuning.severity = severity ?? tuning.severity;
    tuning.channels = channels ?? tuning.channels;
    if (suspendsTool !== undefined) tuning.suspendsTool = suspendsTool;
    if (settings) tuning.settings = { ...tuning.settings, ...settings };
  }
  return tuning;
}

/** A configured severity replaces the rule's, but never raises a case that the rule itself rates milder. */
export function severityOf(rule: RuleInfo, tuning: Tuning, rated: Severity = rule.severity): Severity {
  if (!tuning.severity) return rated;
  const isMilderThan = (other: Severity): boolean => SEVERITIES.indexOf(rated) < SEVERITIES.indexOf(other);
  return isMilderThan(rule.severity) && isMilderThan(tuning.severity) ? rated : tuning.severity;
}

export interface Occurrence {
  agent: string;
  tool: string;
  target: string;
  value: string;
  /** The span's own time, so that late data and backtests are judged as live data was. */
  time: number;
}

export function exceptionFor(ruleId: string, config: RulesConfig, occurrence: Occurrence): RuleException | undefined {
  return entryOf(config.rules, ruleId)?.exceptions.find(
    (exception) =>
      (['agent', 'tool', 'target'] as const).every((key) => !exception[key] || exception[key] === occurrence[key]) &&
      (!exception.value || exception.value.toLowerCase() === occurrence.value.toLowerCase()) &&
      (!exception.expires || occurrence.time < Date.parse(exception.expires)),
  );
}
