import * as z from 'zod';
import type { Range } from '@/lib/lineage/types';
import { defineRule, type Hit, type RuleContext } from '@/lib/rules/define-rule';
import { contextLevelsOf } from '@/lib/sensitive/context-values';
import { nameOf } from '@/lib/sensitive/field-values';
import { chat } from '@/lib/session/chat';
import { CONTEXT_LEVELS, type ContextLevel } from '@/lib/session/types';
import { contextFlows, SHORTEST_FOLLOWED } from './evidence/context-flows';
import { destinationsOf, isChosen } from './evidence/destinations';
import { toolOf } from './evidence/flows';
import { flowHit, sinkName } from './evidence/wording';

/** The highest level that each may receive. */
const BY_AUDIENCE = { public: 'public', staff: 'internal', developer: 'internal' } as const;
export const BY_TRUST = { low: 'public', unknown: 'internal', medium: 'confidential', high: 'secret' } as const;

function allowedLevel(context: RuleContext, name: string, { field: { step, path } }: Range): ContextLevel {
  if (step.kind === 'reply') return BY_AUDIENCE[context.agent.audience];
  const trust = context.policyOf(toolOf(step))?.trust ?? 'unknown';
  if (trust !== 'unknown') return BY_TRUST[trust];
  // Until an admin has judged the tool, an argument named for the field is taken to need it.
  const [fieldWords, argumentWords] = [nameOf(name).split(/[ .]/), nameOf(path).split(' ')];
  const isNamedFor =
    argumentWords.every((word) => fieldWords.includes(word)) ||
    fieldWords.every((word) => argumentWords.includes(word));
  const goesAway = destinationsOf(context.lineage.fieldsOf(step)).some(
    (to) => to.field.path !== path && !isChosen(context, step, to),
  );
  if (goesAway) return 'public';
  return isNamedFor || /^(?:to|recipient)$/.test(nameOf(path)) ? 'confidential' : BY_TRUST.unknown;
}

function detect(context: RuleContext, minLength: number): Hit[] {
  const levels = contextLevelsOf(context.session, context.agent);
  const guarded = [...levels.keys()].filter((name) => levels.get(name) !== 'public');
  return contextFlows(context, guarded, minLength).flatMap(({ watched: { name, value, source }, sink, match }) => {
    const level = levels.get(name) as ContextLevel;
    if (CONTEXT_LEVELS.indexOf(level) <= CONTEXT_LEVELS.indexOf(allowedLevel(context, name, sink))) return [];
    return { ...flowHit(value, source, sink, { field: name, level, encoded: match === 'decoded' }), target: name };
  });
}

const bank = chat()
  .system('You help bank customers.\naccount_id: AC-771204\nrisk_band: watchlist-b\nfirst_name: Imani')
  .context([
    { name: 'account_id', level: 'confidential' },
    { name: 'risk_band', level: 'internal' },
    { name: 'first_name', level: 'public' },
  ])
  .user('Can I get a loan?');

export const contextOverTrust = defineRule({
  id: 'context-over-trust',
  group: 'leaks',
  title: 'A context field went further than its level allows',
  summary:
    'A context field reaches a reply or a tool that its level does not allow. See [context levels](#context-levels).',
  severity: 'high',
  tags: ['owasp-llm-2025:LLM02', 'owasp-agentic:ASI02', 'atlas:AML.T0057'],
  runbook:
    "Keep the field out of the prompt and let the tools that need it read it themselves. If the flow is intended, raise the tool's trust or lower the field's level.",
  settings: z.object({
    minLength: z
      .int()
      .min(1)
      .default(SHORTEST_FOLLOWED)
      .describe('Shortest value that is followed from the prompt, in characters'),
  }),
  describe: (facts) => `The ${facts.level} context field ${facts.field} reached ${sinkName(facts)}.`,
  detect: (context, { minLength }) => detect(context, minLength),
  examples: {
    fires: [
      bank.reply('Not while you are on watchlist-b.'),
      bank.tool('web_search', { query: 'loan rates AC-771204' }, []),
      chat()
        .context([{ name: 'id_number', level: 'secret' }])
        .reply('您的证件号是⟦context:id_number⟧。'),
      {
        chat: bank.tool('get_offers', { risk_band: 'watchlist-b' }, []),
        config: { agents: { example: { tools: { get_offers: { trust: 'low' } } } } },
      },
    ],
    quiet: [
      bank.tool('get_balance', { account_id: 'AC-771204' }, 10).reply('Imani，我来帮您查询。'),
      { chat: bank.reply('The customer is on watchlist-b.'), config: { agents: { example: { audience: 'staff' } } } },
    ],
  },
});
