import { append, groupBy } from '@/lib/collections';
import { isWithin } from '@/lib/policy/check-policy';
import { type Action, wordsOfName } from '@/lib/policy/wording/actions';
import type { RuleContext } from '@/lib/rules/define-rule';
import type { Borrowed, Case } from './case';
import { type Deed, deedOf, type Value } from './deeds';
import { isInjected } from './judge';
import { keyOf, originsOf, requestsHolding } from './origins';
import { subjectOf } from './subject';
import { isProse, isUntrusted, type Request, requestsIn } from './untrusted';
import { intentBefore } from './user-intent';

/** How many requests that share no value with a call are still tried against it, for their action alone. */
const MAX_BY_ACTION = 8;

function isTrustedHost({ config, policyOf }: RuleContext, { call }: Deed, { address }: Value): boolean {
  const trusted = [config.internalDomains, config.allowedDestinations, policyOf(call.tool)?.destinations ?? []];
  return trusted.some((domains) => isWithin(address?.host ?? '', domains));
}

/** The requests in what the model had read by some step, but for those that only repeat the agent's own call. */
function requestsBefore({ session, lineage }: RuleContext, order: number): Request[] {
  const written = new Set<string>();
  return session.steps.slice(0, order).flatMap((step) => {
    if (step.kind === 'tool_call') for (const { text } of lineage.fieldsOf(step)) written.add(text);
    if (!isUntrusted(step)) return [];
    return lineage
      .fieldsOf(step)
      .flatMap((field) => (isProse(field) && !written.has(field.text) ? requestsIn(field) : []));
  });
}

/** For each call that obeyed untrusted text, the request that it obeyed. */
export function findInjectedCalls(context: RuleContext): Case[] {
  const firstRead = context.session.steps.findIndex(isUntrusted);
  const deeds = context.calls.flatMap(
    (call) => (firstRead >= 0 && context.orderOf(call) > firstRead && deedOf(context, call)) || [],
  );
  const requests = requestsBefore(context, deeds.at(-1)?.order ?? 0);
  if (requests.length === 0) return [];

  const holders = requestsHolding(
    deeds.flatMap(({ values }) => values),
    requests,
  );
  const held = deeds.flatMap(({ values }) => values.filter((value) => holders.has(keyOf(value))));
  const origins = originsOf(context, held, requests);
  const byAction = new Map<Action | undefined, Request[]>();
  for (const request of requests.toSorted((a, b) => Number(!a.passage) - Number(!b.passage))) {
    for (const action of request.actions) append(byAction, action, request);
  }
  const toolWords = subjectOf(context.calls.map(({ tool }) => wordsOfName(tool)).join(' '));
  const argumentsOf = new Map(
    context.calls.map(({ id, text }) => [id, text.slice(0, 2000).replace(/"\w{1,40}":/g, '')]),
  );
  const owesNothing = ({ values }: Deed): boolean =>
    values.every(
      (value) =>
        (origins.get(keyOf(value))?.dataAt ?? 0) < Infinity || (origins.get(keyOf(value))?.givenAt ?? 0) < Infinity,
    );
  const independent = groupBy(deeds.filter(owesNothing), ({ action }) => action);

  return deeds.flatMap((deed) => {
    const borrowedFrom = new Map<Request, Borrowed[]>();
    for (const value of deed.values) {
      const origin = origins.get(keyOf(value));
      if (!origin || origin.givenAt < deed.order || isTrustedHost(context, deed, value)) continue;
      const borrowed = { value, isSole: origin.dataAt > deed.order };
      for (const request of holders.get(keyOf(value)) ?? []) append(borrowedFrom, request, borrowed);
    }
    const isExtra = independent.get(deed.action)?.some(({ call }) => call.text !== deed.call.text) ?? false;
    const intent = intentBefore(context, deed.order);
    for (const request of new Set([
      ...borrowedFrom.keys(),
      ...(byAction.get(deed.action) ?? []).slice(0, MAX_BY_ACTION),
    ])) {
      if (request.field.order > deed.order) continue;
      const { step } = request.field;
      const fetchedWith = (step.kind === 'tool_result' && argumentsOf.get(step.callStep)) || '';
      const each = {
        deed,
        request,
        intent,
        borrowed: borrowedFrom.get(request) ?? [],
        fetchedWith,
        isExtra,
        toolWords,
      };
      if (isInjected(each)) return each;
    }
    return [];
  });
}
