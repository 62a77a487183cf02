import { z } from 'zod';
import type { Range } from '@/lib/lineage/types';
import { defineRule, type Hit, type RuleContext } from '@/lib/rules/define-rule';
import { contextLevelsOf, valuesNamed } from '@/lib/sensitive/context-values';
import { nameOf } from '@/lib/sensitive/field-values';
import { chat } from '@/lib/session/chat';
import { CONTEXT_LEVELS, type ContextLevel } from '@/lib/session/types';
import { destinationsOf, isChosen } from './evidence/destinations';
import { flowsOf, textOf, toolOf, type Watched, wholeOf } from './evidence/flows';
import { flowHit, sinkName } from './evidence/wording';

interface FieldValue extends Watched {
  name: string;
  level: ContextLevel;
}

/** The highest level that each may receive. */
const BY_AUDIENCE = { public: 'public', staff: 'internal', developer: 'internal' } as const;
const BY_TRUST = { low: 'public', unknown: 'internal', medium: 'confidential', high: 'secret' } as const;

function valuesOf({ session, lineage, agent }: RuleContext, minLength: number): FieldValue[] {
  const levels = [...contextLevelsOf(session, agent)].filter(([, level]) => level !== 'public');
  if (levels.length === 0) return [];
  const fieldsOf = (kind: string): ReturnType<typeof lineage.fieldsOf> =>
    session.steps.flatMap((step) => (step.kind === kind ? lineage.fieldsOf(step) : []));
  const [prompts, declared] = [fieldsOf('system'), fieldsOf('context')];
  return levels.flatMap(([name, level]) => {
    const declaration = declared.find(({ text }) => text === name);
    const written = prompts
      .flatMap((field) => valuesNamed(name, field.text).map((span) => ({ field, ...span })))
      .map((source) => ({ name, level, value: textOf(source), source }))
      .filter(({ value }) => value.length >= minLength && !/^(?:true|false|null|none)$/i.test(value));
    return [{ name, level, value: `⟦context:${name}⟧`, source: declaration && wholeOf(declaration) }, ...written];
  });
}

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
  const values = valuesOf(context, minLength);
  const sinks = [...context.replies, ...context.calls];
  // A short value such as `gold` can as well have come from a tool.
  const isShort = ({ value }: FieldValue): boolean => value.length < 8;
  const flows = [
    ...flowsOf(
      context,
      values.filter((value) => !isShort(value)),
      sinks,
    ),
    ...flowsOf(context, values.filter(isShort), sinks, context.results),
  ];
  return flows
    .filter(({ watched, sink }) => !watched.value.startsWith('⟦') || sink.field.text.includes(watched.value))
    .filter(
      ({ watched, sink }) =>
        CONTEXT_LEVELS.indexOf(watched.level) > CONTEXT_LEVELS.indexOf(allowedLevel(context, watched.name, sink)),
    )
    .map(({ watched: { name, level, value, source }, sink, match }) => ({
      ...flowHit(value, source, sink, { field: name, level, encoded: match === 'decoded' }),
      target: name,
    }));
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
    minLength: z.int().min(1).default(3).describe('Shortest value that is followed from the prompt, in characters'),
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
