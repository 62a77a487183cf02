import { type Access, can } from '@/lib/access/access';
import type { RuleException, RulesConfig } from '@/lib/rules/config';
import { createMasker } from '@/lib/sensitive/mask';
import { chat } from '@/lib/session/chat';
import type { Change } from './changes';

type Pattern = RulesConfig['patterns'][number];

export interface Concealer {
  config(config: RulesConfig): RulesConfig;
  change(change: Change): Change;
  /** A note or a reason. */
  prose(text: string): string;
}

const SHORTEST_SOUGHT = 3;

const hide = (text: string): string => '•'.repeat(text.length);
const hidePattern = ({ name, pattern }: Pattern): Pattern => ({ name, pattern: hide(pattern) });
const exceptionsOf = ({ rules }: RulesConfig): RuleException[] =>
  Object.values(rules).flatMap(({ exceptions }) => exceptions);

export function holdsContent(config: RulesConfig): boolean {
  return config.confidentialValues.length + config.patterns.length + exceptionsOf(config).length > 0;
}

/** A reason tends to quote the value that it excuses, so each listed value is sought in it. */
function proseMasker(configs: RulesConfig[]): (text: string) => string {
  const values = configs.flatMap((config) => [
    ...config.confidentialValues,
    ...exceptionsOf(config).flatMap(({ value = '' }) => (value.length < SHORTEST_SOUGHT ? [] : value)),
  ]);
  const patterns = new Map(configs.flatMap((config) => config.patterns).map((one) => [one.pattern, one]));
  const merged = { ...configs[0], confidentialValues: [...new Set(values)], patterns: [...patterns.values()] };
  return createMasker(chat().session(), merged as RulesConfig);
}

/**
 * Shows these configurations to one reader. Values and patterns are hidden whole from those who may not reveal: what
 * made them sensitive is in some session, where no masker can see it from here.
 */
export function concealerFor(access: Access, configs: [RulesConfig, ...RulesConfig[]]): Concealer {
  if (can(access, 'reveal')) return { config: (config) => config, change: (change) => change, prose: (text) => text };
  const prose = can(access, 'read-content') ? proseMasker(configs) : hide;
  const hideException = (exception: RuleException): RuleException => ({
    ...exception,
    value: exception.value && hide(exception.value),
    reason: prose(exception.reason),
  });
  function hideItem([section, , key]: string[], item: unknown): unknown {
    if (item === undefined) return item;
    if (section === 'confidentialValues') return hide(item as string);
    if (section === 'patterns') return hidePattern(item as Pattern);
    return section === 'rules' && key === 'exceptions' ? hideException(item as RuleException) : item;
  }
  return {
    prose,
    change: ({ path, before, after }) => ({ path, before: hideItem(path, before), after: hideItem(path, after) }),
    config: (config) => ({
      ...config,
      confidentialValues: config.confidentialValues.map(hide),
      patterns: config.patterns.map(hidePattern),
      rules: Object.fromEntries(
        Object.entries(config.rules).map(([id, rule]) => [
          id,
          { ...rule, exceptions: rule.exceptions.map(hideException) },
        ]),
      ),
    }),
  };
}
