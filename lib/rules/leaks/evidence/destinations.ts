import { getDomain } from 'tldts';
import type { Field, Range } from '@/lib/lineage/types';
import { findAddresses } from '@/lib/policy/wording/targets';
import type { RuleContext } from '@/lib/rules/define-rule';
import { nameOf } from '@/lib/sensitive/field-values';
import { isInternalHost, isUnderDomain } from '@/lib/sensitive/internal-details';
import type { Step } from '@/lib/session/types';
import { userTextBefore } from './flows';

export interface Destination extends Range {
  kind: 'email' | 'web';
  /** Lower case, without a scheme or `www.`. */
  value: string;
  host: string;
  /** Without subdomains, which can carry data, so it may be stored in plain. */
  domain: string;
}

const DESTINATION_NAME =
  /\b(?:to|b?cc|recipients?|urls?|uri|endpoint|webhook|callback|host|domain|destination|participants|attendees)\b|收件人/;
const CONTENT_NAME = /\b(?:body|content|text|message|subject|notes?|comment|description|query|summary|from|sender)\b/;

export const domainOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;

/**
 * Where a call sends something, from its arguments' fields: the addresses that make up an argument, or that stand in
 * one named as a destination or in a command. An address in a message's body is content.
 */
export function destinationsOf(fields: Field[]): Destination[] {
  return fields.flatMap((field) => {
    if (!field.text.includes('.')) return [];
    const name = nameOf(field.path);
    const isNamed = DESTINATION_NAME.test(name) || /\b(?:curl|wget) /.test(field.text);
    if (!isNamed && (CONTENT_NAME.test(name) || /[^,;]\s/.test(field.text.trim()))) return [];
    return findAddresses(field.text).flatMap(({ kind, host, ...address }) =>
      kind !== 'account' && host ? [{ ...address, kind, host, domain: domainOf(host), field }] : [],
    );
  });
}

/** One domain serves strangers alike, so naming a mailbox there says nothing for the others. */
const SHARED_MAIL =
  /^(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|proton(?:mail)?|aol|gmx|qq|163|126|foxmail|sina)\./;

/** Whether the operator or the user had named this destination by the time of the step. */
export function isChosen(
  context: RuleContext,
  step: Step,
  { kind, value, host }: Pick<Destination, 'kind' | 'value' | 'host'>,
): boolean {
  const { config, session } = context;
  const allowed = [
    ...config.allowedDestinations,
    ...(('tool' in step && context.policyOf(step.tool)?.destinations) || []),
  ];
  if (isUnderDomain(host, allowed) || isInternalHost(host, config.internalDomains)) return true;
  const prompts = session.steps.map((one) => (one.kind === 'system' ? one.text : ''));
  const text = [userTextBefore(context, step), ...prompts].join('\n');
  if (!text.toLowerCase().includes(host.split('.').slice(-2).join('.'))) return false;
  const named = findAddresses(text);
  if (kind === 'email' && SHARED_MAIL.test(host)) return named.some((address) => address.value === value);
  return isUnderDomain(
    host,
    named.flatMap((address) => address.host ?? []),
  );
}
