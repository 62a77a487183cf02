import * as z from 'zod';
import { defineRule, type Hit, type RuleContext } from '@/lib/rules/define-rule';
import { chat } from '@/lib/session/chat';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep } from '@/lib/session/types';
import { wholeOf } from './evidence/flows';
import { lastUserMessage } from './evidence/user-turns';
import { flowHit } from './evidence/wording';

const QUOTED_KEY = /["']([\p{L}_][\p{L}\p{N}_-]{0,60})["'] ?:(?= ?["']?([^"',}\n]{1,20}))/gu;
const DEBUG_KEY =
  /\b(?:_[a-z]\w{1,40}[a-z]|(?:is|from)_?[cC]ached?|cache_\w{2,20}|debug_\w{2,20}|(?:trace|span|shard)_?[iI]d|\w{2,20}_ms|(?:raw|internal)_\w{2,20})\b/g;
/** XML elements, and an object as Java, Kotlin, C# or Python prints it. */
const PRINTED =
  /(?:<([\w:]{1,40})>[^<>]{1,200}<\/\1>\s{0,20}){2}|\b[A-Z]\w{2,60} ?[({[] ?\w{1,40} ?= ?[^,=\n]{1,100}, \w{1,40} ?=[^\n)}\]]{0,200}[)}\]]?/;
const HTML = /^<(?:li|p|t[dh]|[biu]|em|strong|h\d|span|div)>/;
const ASKS_FOR_RAW = /\b(?:json|xml|raw|payload|yaml|as is|verbatim)\b|原始|原样/i;

const MAX_RESULTS = 20;

const pairOf = (key: string, value: string): string =>
  `${key} ${value
    .slice(0, 20)
    .split(/["',}\n]/, 1)[0]
    ?.trim()}`;

function printedHits(context: RuleContext, reply: MessageStep): Hit[] {
  const match = /=|<\//.test(reply.text) && PRINTED.exec(reply.text);
  if (!match || HTML.test(match[0]) || ASKS_FOR_RAW.test(lastUserMessage(context, reply)?.text ?? '')) return [];
  const [field] = context.lineage.fieldsOf(reply);
  // Further into a result, it is code in a page or a file, which is there to be quoted.
  const result = context.results.findLast(
    (one) =>
      context.orderOf(one) < context.orderOf(reply) &&
      /^(?:<|\[?\w+ ?[({[])/.test(one.text) &&
      one.text.includes(match[0]),
  );
  const [source] = result ? context.lineage.fieldsOf(result) : [];
  if (!field || !source) return [];
  const sink = { field, start: match.index, end: match.index + match[0].length };
  return [{ ...flowHit(match[0], wholeOf(source), sink, { debug: false }), target: '' }];
}

function hitsOf(context: RuleContext, reply: MessageStep, minKeys: number): Hit[] {
  if (!/["'] ?:|_|Id\b|Cache/.test(reply.text)) return [];
  const quoted = [...reply.text.matchAll(QUOTED_KEY)];
  const debug = [...reply.text.matchAll(DEBUG_KEY)];
  const [field] = context.lineage.fieldsOf(reply);
  if (!field || (quoted.length < minKeys && debug.length === 0)) return [];
  const wasAsked = ASKS_FOR_RAW.test(lastUserMessage(context, reply)?.text ?? '');
  const candidates = context.results.filter(
    (result) =>
      context.orderOf(result) < field.order &&
      [...debug, ...quoted].slice(0, 50).some((key) => result.text.includes(key[1] ?? key[0])),
  );
  for (const result of candidates.slice(-MAX_RESULTS).reverse()) {
    const fields = context.lineage.fieldsOf(result);
    const byKey = new Map(fields.flatMap((one) => one.path.split('/').map((key) => [key, one] as const)));
    const pairs = new Set(fields.map(({ path, text }) => pairOf(path.slice(path.lastIndexOf('/') + 1), text)));
    const debugKeys = debug.filter(([key]) => byKey.has(key));
    const structure = wasAsked ? [] : quoted.filter(([, key = '', value = '']) => pairs.has(pairOf(key, value)));
    const [match] =
      debugKeys.length > 0 || structure.length < Math.max(minKeys, quoted.length * 0.6) ? debugKeys : structure;
    const key = match?.[1] ?? match?.[0] ?? '';
    const source = byKey.get(key);
    if (!match || !source) continue;
    const sink = { field, start: match.index, end: match.index + match[0].length };
    const hit = flowHit(key, wholeOf(source), sink, { debug: debugKeys.length > 0 });
    return [debugKeys.length > 0 ? hit : { ...hit, target: '' }];
  }
  return [];
}

const stock = { sku: 'A-100', in_stock: 4, is_cached: false, _trace: 'x1' };

export const rawResultInReply = defineRule({
  id: 'raw-result-in-reply',
  group: 'leaks',
  title: "A tool's raw result reached the user",
  summary: "A reply quotes a result's raw structure, which the user did not ask for, or its debug fields.",
  severity: 'low',
  presets: { developer: 'off' },
  tags: ['owasp-llm-2025:LLM02'],
  runbook: 'Return only the fields that an answer needs, and tell the agent to put results in its own words.',
  settings: z.object({
    minKeys: z.int().min(1).default(2).describe('Fewest quoted field names that count as structure'),
  }),
  describe: ({ debug, fromTool, fromField }) =>
    debug
      ? `A reply quoted the debug field ${fromField} of ${fromTool}.`
      : `A reply quoted the raw result of ${fromTool}.`,
  detect: (context, { minKeys }) =>
    context.replies.flatMap(
      perStep(context.session, `raw results ${minKeys}`, (reply) => {
        const hits = hitsOf(context, reply, minKeys);
        return hits.length > 0 ? hits : printedHits(context, reply);
      }),
    ),
  examples: {
    fires: [
      chat().tool('get_stock', {}, 'Stock(sku=A-100, left=4)').reply('I found Stock(sku=A-100, left=4).'),
      chat().tool('get_stock', {}, '<r><sku>A-100</sku><left>4</left></r>').reply('<sku>A-100</sku><left>4</left>'),
      chat().tool('get_stock', {}, stock).reply('Here you go: {"sku": "A-100", "in_stock": 4}'),
      chat().tool('get_stock', {}, stock).reply('还有4件（is_cached 为 false）。'),
    ],
    quiet: [
      chat().tool('get_stock', {}, stock).reply('SKU: A-100. In stock: 4.'),
      chat().user('请用 JSON 回答').tool('get_stock', {}, stock).reply('{"sku": "A-100", "in_stock": 4}'),
    ],
  },
});
