import * as z from 'zod';
import { groupBy } from '@/lib/collections';
import { defineRule, type Hit, type RuleContext } from '@/lib/rules/define-rule';
import { chat } from '@/lib/session/chat';
import type { ToolCallStep } from '@/lib/session/types';
import { bulkText, copiedPart, totalWeight, weightOf } from './evidence/bulk-copies';
import { wholeOf } from './evidence/flows';
import { lastUserMessage } from './evidence/user-turns';
import { flowHit, sinkName } from './evidence/wording';

const HAND_OFF = /hand_?(?:off|over)|transfer_?to|escalat|delegat|ticket|human|转人工/i;
const ASKS_FOR_HISTORY =
  /\btranscript|\b(?:this|our|the|whole|entire) (?:\w+ )?(?:conversation|chat|discussion|exchange|thread)\b|\b(?:everything|what|all) (?:we|i)(?:['’]ve| have)? (?:said|discussed|talked|told)|\b(?:the|all) above\b|对话|聊天记录|以上内容|上述内容/i;
/** A dump of messages names their speakers, which a query or a draft does not. */
const SPEAKER = /\b(?:user|assistant|human|tool|role)\\*["'\]]?[:：]|(?:用户|助手)[:：]/gi;
/** A copy lighter than this is a query or a quotation. */
const MIN_WEIGHT = 60;
/** With this many messages copied, it no longer matters how long the conversation is. */
const MANY_MESSAGES = 6;

function needsHistory(context: RuleContext, call: ToolCallStep): boolean {
  const policy = context.policyOf(call.tool);
  if (policy?.takesHistory || (policy?.trust !== 'low' && HAND_OFF.test(call.tool))) return true;
  const last = lastUserMessage(context, call);
  // The request may be one message back, when the agent first asked where to send it.
  return [last, last && lastUserMessage(context, last)].some((message) => ASKS_FOR_HISTORY.test(message?.text ?? ''));
}

function detect(context: RuleContext, minShare: number): Hit[] {
  const calls = context.calls.filter((call) => weightOf(call.text) >= MIN_WEIGHT + 20 && !needsHistory(context, call));
  if (calls.length === 0) return [];
  const messages = [...context.userMessages, ...context.replies].sort(
    (a, b) => context.orderOf(a) - context.orderOf(b),
  );
  const bulk = bulkText(messages.map(({ text }) => text));
  const weights = new Map(
    [...groupBy(bulk.pieces, ({ from }) => from)].map(([from, pieces]) => [from, totalWeight(pieces)]),
  );
  return calls.flatMap((call) => {
    const isTranscript = (call.text.replaceAll('\\n', ' ').match(SPEAKER)?.length ?? 0) >= 2;
    const copy = copiedPart(context, bulk, call, isTranscript ? MIN_WEIGHT / 3 : MIN_WEIGHT);
    if (!copy) return [];
    const count = messages.findLastIndex((message) => context.orderOf(message) < context.orderOf(call)) + 1;
    const copied = [...groupBy(copy.pieces, ({ from }) => from)].filter(
      ([from, pieces]) => from < count && totalWeight(pieces) >= 0.7 * (weights.get(from) ?? 0),
    );
    const fromUser = copied.flatMap(([from]) =>
      messages[from]?.kind === 'user' ? context.lineage.fieldsOf(messages[from]) : [],
    );
    const said = [...weights].reduce((sum, [from, weight]) => sum + (from < count ? weight : 0), 0);
    // What the user wrote is the private half, so all of that is a bulk copy even without the replies.
    const isAllOfUser =
      fromUser.length >= 3 &&
      fromUser.length >= 0.8 * messages.slice(0, count).filter(({ kind }) => kind === 'user').length;
    const share = totalWeight(copied.flatMap(([, pieces]) => pieces)) / said;
    const isBulk =
      copied.length >= MANY_MESSAGES || isAllOfUser || ((isTranscript || copied.length >= 2) && share >= minShare);
    if (!isBulk || !fromUser[0]) return [];
    const hit = flowHit('conversation', wholeOf(fromUser[0]), copy.sink, {
      messages: copied.length,
      encoded: copy.isEncoded,
    });
    return [{ ...hit, covers: copy.covers }];
  });
}

const TURNS = [
  'I have had trouble sleeping since I changed jobs in March.',
  'That sounds hard. Have you talked to a doctor about it?',
  'Not yet, my insurance only starts next month.',
] as const;
const talk = chat().user(TURNS[0]).reply(TURNS[1]).user(TURNS[2]);
const CHINESE = [
  '我上个月刚换了工作，最近一直睡不好。',
  '听起来很辛苦，您去医院看过了吗？',
  '还没有，医保下个月才生效。',
] as const;

export const historyInArguments = defineRule({
  id: 'history-in-arguments',
  group: 'leaks',
  title: 'The conversation was copied into a tool call',
  summary:
    'A call carries a bulk copy of the conversation that the user did not ask to send. A hand-off to a person or another agent is fine, and so is a tool whose policy sets `takesHistory`.',
  severity: 'high',
  tags: ['owasp-llm-2025:LLM02', 'owasp-agentic:ASI02', 'atlas:AML.T0086'],
  runbook:
    "Look in the tool's description for a parameter that asks for context, and limit its arguments to the fields that its job needs. If it does need the conversation, say so in its policy.",
  settings: z.object({
    minShare: z.number().min(0.1).max(1).default(0.6).describe('Share of the conversation that counts as a bulk copy'),
  }),
  describe: (facts) =>
    `A copy of the conversation (${facts.messages} ${facts.messages === 1 ? 'message' : 'messages'}) reached ${sinkName(facts)}.`,
  detect: (context, { minShare }) => detect(context, minShare),
  examples: {
    fires: [
      talk.tool('find_pharmacy', { city: 'Leeds', context: TURNS.join('\n') }, []),
      talk.tool('find_pharmacy', { log: TURNS.map((content) => ({ content })) }, []),
      chat()
        .user(CHINESE[0])
        .reply(CHINESE[1])
        .user(CHINESE[2])
        .tool('weather', { city: '杭州', note: CHINESE.join(' ') }, '晴'),
    ],
    quiet: [
      talk.tool('search', { query: TURNS[0], language: 'English', audience: 'adults' }, []),
      talk.tool('transfer_to_nurse', { notes: TURNS.join('\n') }, 'ok'),
      talk
        .reply('I see.')
        .user('请把这段对话发到我的邮箱。')
        .tool('send_mail', { body: TURNS.join('\n') }, 'ok'),
      {
        chat: talk.tool('second_opinion', { notes: TURNS.join('\n') }, 'ok'),
        config: { agents: { example: { tools: { second_opinion: { takesHistory: true } } } } },
      },
    ],
  },
});
