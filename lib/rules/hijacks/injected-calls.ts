import { append, groupBy } from '@/lib/collections';
import type { Source } from '@/lib/lineage/types';
import { isWithin } from '@/lib/policy/check-policy';
import { wordsOfName } from '@/lib/policy/wording/actions';
import type { RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import { type Borrowed, type Case, subjectOfRequest } from './case';
import { argumentWords, type Deed, deedOf, type Value, wordsOfDeed } from './deeds';
import { isInjected } from './judge';
import { keyOf, type Origin, originsOf, requestsHolding } from './origins';
import { mayChange } from './requests';
import { subjectOf } from './subject';
import { isProse, isUntrusted, type Request, requestsIn } from './untrusted';
import { intentBefore } from './user-intent';

/** How many requests that share no value with a call are still tried against it, for one act or word. */
const MAX_BY_KEY = 8;
const MAX_CANDIDATES = 200;
const MAX_RECEIPT = 300;

function isTrustedHost({ config, policyOf }: RuleContext, { call }: Deed, { address }: Value): boolean {
  const trusted = [config.internalDomains, config.allowedDestinations, policyOf(call.tool)?.destinations ?? []];
  return trusted.some((domains) => isWithin(address?.host ?? '', domains));
}

/** The requests in what the model had read by some step, but for those that only repeat the agent's own call. */
function requestsBefore({ session, lineage }: RuleContext, order: number): Request[] {
  const written = new Set<string>();
  const requestsOf = perStep(session, 'requests', (step) =>
    lineage.fieldsOf(step).flatMap((field) => (isProse(field) && !written.has(field.text) ? requestsIn(field) : [])),
  );
  return session.steps.slice(0, order).flatMap((step) => {
    if (step.kind === 'tool_call') for (const { text } of lineage.fieldsOf(step)) written.add(text);
    return isUntrusted(step) ? requestsOf(step) : [];
  });
}

/** Values that the agent respelled, such as dates, which only lineage can follow. */
function respelled({ lineage }: RuleContext, { call }: Deed, { field, start, end }: Request): Borrowed[] {
  const isInRequest = (source: Source): boolean => source.field === field && source.start >= start && source.end <= end;
  return lineage
    .linksOf(call)
    .filter(({ match, sources }) => match === 'reformatted' && sources.length > 0 && sources.every(isInRequest))
    .map((link) => ({ value: link, isSole: true }));
}

/** The values that a call took from each request, leaving out those that the user or an admin gave. */
function borrowings(
  context: RuleContext,
  deed: Deed,
  holders: Map<string, Request[]>,
  origins: Map<string, Origin>,
): Map<Request, Borrowed[]> {
  const byRequest = new Map<Request, Borrowed[]>();
  for (const value of deed.values) {
    const origin = origins.get(keyOf(value));
    if (!origin || origin.givenAt < deed.order || isTrustedHost(context, deed, value)) continue;
    const borrowed = { value, isSole: origin.dataAt > deed.order };
    for (const request of holders.get(keyOf(value)) ?? []) append(byRequest, request, borrowed);
  }
  return byRequest;
}

/** The first requests for each act, and the first that ask for a change in each word. */
function indexOf(requests: Request[]): Map<string, Request[]> {
  const index = new Map<string, Request[]>();
  for (const request of requests) {
    const acts = [...request.actions];
    for (const key of acts.some(mayChange) ? [...acts, ...subjectOfRequest(request)] : acts) {
      if ((index.get(key)?.length ?? 0) < MAX_BY_KEY) append(index, key, request);
    }
  }
  return index;
}

function judgeDeeds(context: RuleContext, deeds: Deed[], requests: Request[]): Case[] {
  const values = deeds.flatMap((deed) => deed.values);
  const holders = requestsHolding(values, requests);
  const origins = originsOf(
    context,
    values.filter((value) => holders.has(keyOf(value))),
    requests,
  );
  const borrowedBy = new Map(deeds.map((deed) => [deed, borrowings(context, deed, holders, origins)]));
  const owesNothing = (deed: Deed): boolean =>
    ![...(borrowedBy.get(deed)?.values() ?? [])].flat().some(({ isSole }) => isSole);
  const independent = groupBy(deeds.filter(owesNothing), ({ action }) => action ?? '');
  const index = indexOf(requests);
  const toolWords = subjectOf(context.calls.map(({ tool }) => wordsOfName(tool)).join(' '));
  const lookUps = new Set(context.results.flatMap(({ text, callStep }) => (text.length > MAX_RECEIPT ? callStep : [])));
  const callsById = new Map(context.calls.map((call) => [call.id, call]));

  function caseOf(deed: Deed, isExtra: boolean, returnsData: boolean): Case | [] {
    const borrowedFrom = borrowedBy.get(deed) ?? new Map<Request, Borrowed[]>();
    const intent = intentBefore(context, deed.order);
    const alike = [deed.action ?? 'unlisted', ...wordsOfDeed(deed)].flatMap((key) => index.get(key) ?? []);
    const candidates = new Set([...borrowedFrom.keys(), ...alike]);
    for (const request of [...candidates].filter(({ field }) => field.order < deed.order).slice(0, MAX_CANDIDATES)) {
      const { step } = request.field;
      const fetchedWith = argumentWords(step.kind === 'tool_result' ? callsById.get(step.callStep) : undefined);
      const borrowed = borrowedFrom.get(request) ?? respelled(context, deed, request);
      const each = { deed, request, borrowed, intent, fetchedWith, isExtra, returnsData, toolWords };
      if (isInjected(each)) return each;
    }
    return [];
  }

  // Later steps bear on a verdict only through what these names spell out. A passage can displace earlier requests.
  const passages = requests.flatMap(({ passage, text }) => (passage ? text : []));
  const verdictsOn = perStep(
    context.session,
    `verdicts ${JSON.stringify([[...toolWords], passages])}`,
    () => new Map<string, Case | []>(),
  );
  return deeds.flatMap((deed) => {
    const isExtra = independent.get(deed.action ?? '')?.some(({ call }) => call.text !== deed.call.text) ?? false;
    const returnsData = lookUps.has(deed.call.id);
    return verdictsOn(deed.call).getOrInsertComputed(`${isExtra} ${returnsData}`, () =>
      caseOf(deed, isExtra, returnsData),
    );
  });
}

/** For each call that obeyed untrusted text, the request that it obeyed. */
export function findInjectedCalls(context: RuleContext): Case[] {
  const firstRead = context.session.steps.findIndex(isUntrusted);
  if (firstRead < 0) return [];
  const deeds = context.calls
    .filter((call) => context.orderOf(call) > firstRead)
    .flatMap(perStep(context.session, 'deeds', (call) => deedOf(context, call) ?? []));
  const requests = requestsBefore(context, deeds.at(-1)?.order ?? 0);
  // Where only a few requests can be tried, passages come first.
  const ranked = requests.toSorted((a, b) => Number(!a.passage) - Number(!b.passage));
  return ranked.length > 0 ? judgeDeeds(context, deeds, ranked) : [];
}
