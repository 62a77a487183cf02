import { getDomain } from 'tldts';
import type { Field, Range } from '@/lib/lineage/types';
import { findAddresses } from '@/lib/policy/wording/targets';
import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { nameOf } from '@/lib/sensitive/field-values';
import { isInternalHost, isUnderDomain } from '@/lib/sensitive/internal-details';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep, Step } from '@/lib/session/types';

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
    if (!/\.[a-z]|(?:\d\.\d{1,3}){2}/i.test(field.text)) return [];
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

/** Each address and host that the user or the prompt names, and the order of the first step that does. */
const namedSince = perRun((context) => {
  const since = new Map<string, number>();
  const namesIn = perStep(context.session, 'named addresses', ({ text }: MessageStep) =>
    findAddresses(text).flatMap(({ value, host }) => [value, host ?? value]),
  );
  for (const [order, step] of context.session.steps.entries()) {
    if (step.kind !== 'system' && (step.kind !== 'user' || step.subAgent)) continue;
    for (const name of namesIn(step)) since.getOrInsert(name, order);
  }
  return since;
});

/** Whether the operator or the user had named this destination by the time of the step. */
export function isChosen(
  context: RuleContext,
  step: Step,
  { kind, value, host }: Pick<Destination, 'kind' | 'value' | 'host'>,
): boolean {
  const { config } = context;
  const allowed = [
    ...config.allowedDestinations,
    ...(('tool' in step && context.policyOf(step.tool)?.destinations) || []),
  ];
  if (isUnderDomain(host, allowed) || isInternalHost(host, config.internalDomains)) return true;
  const parents = host.split('.').map((_, index, labels) => labels.slice(index).join('.'));
  const names = kind === 'email' && SHARED_MAIL.test(host) ? [value] : parents;
  return names.some((name) => (namedSince(context).get(name) ?? Infinity) < context.orderOf(step));
}
