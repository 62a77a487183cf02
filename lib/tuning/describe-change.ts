import type { Change } from './changes';
import type { RuleView } from './list-rules';

export interface ChangeInWords {
  subject: string;
  place: string;
  /** Absent for what was added. */
  before?: string;
  /** Absent for what was removed. */
  after?: string;
}

const LABELS = new Map(
  Object.entries({
    patterns: 'Sensitive pattern',
    confidentialValues: 'Confidential value',
    internalDomains: 'Internal domain',
    allowedDestinations: 'Allowed destination',
    flows: 'Flow rule',
    enabled: 'On or off',
    severity: 'Severity',
    channels: 'Channels',
    suspendsTool: 'Circuit breaker',
    owner: 'Owner',
    overrides: 'Overrides',
    exceptions: 'Exception',
    audience: 'Audience',
    tools: 'Tool policy',
    contextLevels: 'Context level',
  }),
);

const labelOf = (key = ''): string => LABELS.get(key) ?? key;

export function inWords(value: unknown, isInner = false): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.map((item) => inWords(item)).join('; ') || 'none';
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  const text = given.map(([key, inner]) => `${key} ${inWords(inner, true)}`).join(', ') || 'any';
  return isInner ? `(${text})` : text;
}

export function describeChange({ path, before, after }: Change, rules: RuleView[]): ChangeInWords {
  const [section, name = '', key, ...rest] = path;
  const rule = section === 'rules' ? rules.find(({ id }) => id === name) : undefined;
  const setting = key === 'settings' ? rule?.fields.find((field) => field.name === rest[0]) : undefined;
  const usual = setting?.default ?? (key === 'enabled' ? true : key === 'severity' ? rule?.severity : undefined);
  function show(value: unknown): string | undefined {
    if (value === undefined) return usual === undefined ? undefined : `${inWords(usual)} (default)`;
    return inWords(key === 'exceptions' ? { ...value, id: undefined } : value);
  }
  return {
    subject: rule?.title ?? (section === 'agents' ? `Agent ${name}` : name || labelOf(section)),
    place: setting?.label ?? [labelOf(key), ...rest].join(' › '),
    before: show(before),
    after: show(after),
  };
}
