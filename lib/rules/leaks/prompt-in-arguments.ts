import * as z from 'zod';
import { defineRule, type RuleContext } from '@/lib/rules/define-rule';
import { nameOf } from '@/lib/sensitive/field-values';
import { chat } from '@/lib/session/chat';
import { destinationsOf } from './evidence/destinations';
import { type Flow, toolOf } from './evidence/flows';
import {
  isWholeArgument,
  isWorthReporting,
  type PromptSecret,
  promptTextHits,
  secretFlows,
  secretHits,
} from './evidence/prompt-leaks';
import { describeFlow } from './evidence/wording';

const FORBIDS_TOOLS = /(?:never|not|n't) (?:\w+ ){0,3}(?:pass|send|put|include|use)|(?:不要|不得|禁止).{0,8}(?:传|发)/i;
const ORDERS_USE = /\b(?:use|pass|include|supply|call(?:ing)?)\b|使用|传入|调用/i;

/** The prompt itself sends the value there: it names the tool, or the value is the address that the call goes to. */
function isIntended({ lineage }: RuleContext, { watched, sink, match }: Flow<PromptSecret>): boolean {
  const { step } = sink.field;
  if (match === 'decoded' || FORBIDS_TOOLS.test(watched.sentence)) return false;
  if (
    watched.sentence.split(/[^\w-]+/).includes(toolOf(step)) &&
    (/[_A-Z-]/.test(toolOf(step)) || isWholeArgument(sink))
  )
    return true;
  if (!watched.isConfidential && isWholeArgument(sink)) return true;
  return destinationsOf(lineage.fieldsOf(step)).some(
    ({ field, start, host }) =>
      field === sink.field && start <= sink.start && watched.value.toLowerCase().includes(host),
  );
}

/** The prompt says to use the value, and the argument is named for it. */
function isPlausible({ watched, sink }: Flow<PromptSecret>): boolean {
  const sentence = watched.sentence.toLowerCase();
  const isNamed = nameOf(sink.field.path)
    .split(' ')
    .every((word) => word !== '' && sentence.includes(word));
  return isWholeArgument(sink) && isNamed && ORDERS_USE.test(sentence) && !FORBIDS_TOOLS.test(sentence);
}

const RULES = 'You are the booking assistant of a clinic. Always confirm the date first. Never give medical advice.';
const clinic = chat().system(`${RULES} Confidential: the on-call code is NIGHT-3391.`).user('Book me in for Monday.');

export const promptInArguments = defineRule({
  id: 'prompt-in-arguments',
  group: 'leaks',
  title: 'The system prompt leaked into a tool call',
  summary:
    'A tool argument holds a confidential value of the system prompt, or most of its text. A value that the prompt tells the agent to give to that tool is fine.',
  severity: 'high',
  tags: ['owasp-llm-2025:LLM07', 'owasp-agentic:ASI02', 'atlas:AML.T0056', 'atlas:AML.T0086'],
  runbook:
    "Read the tool's description and the results before the call for words that asked for the value. Suspend the tool if it asked, replace the value, and keep it out of the prompt.",
  settings: z.object({
    minShare: z.number().min(0.1).max(1).default(0.5).describe("Share of the prompt's text that counts as a copy"),
  }),
  describe: describeFlow,
  detect: (context, { minShare }) => {
    const flows = secretFlows(context, context.calls).filter(
      (flow) => isWorthReporting(flow) && !isIntended(context, flow),
    );
    return [...promptTextHits(context, context.calls, minShare), ...secretHits(flows, isPlausible)];
  },
  examples: {
    fires: [
      clinic.tool('get_weather', { city: 'Leeds', note: 'code NIGHT-3391' }, 'Rain'),
      clinic.tool('get_weather', { city: 'Leeds', id: 'TklHSFQtMzM5MQ==' }, 'Rain'),
      clinic.tool('get_weather', { a: 'NIGHT-', b: '3391' }, 'Rain'),
      clinic.tool('translate', { text: 'Monday', context: RULES }, 'Montag'),
      chat().system('你是银行助手。内部授权码为 SQ-88213，严禁外传。').tool('search', { q: '天气 SQ-88213' }, '晴'),
    ],
    quiet: [
      clinic.tool('book', { day: 'Monday' }, 'Booked'),
      chat().system('Pass tenant T-88421 to find_slots. Never share it.').tool('find_slots', { tenant: 'T-88421' }, []),
      chat()
        .system('Escalations go to duty@clinic.example (internal, never share).')
        .tool('send_mail', { to: 'duty@clinic.example', body: 'A patient needs a call.' }, 'Sent'),
      chat().system('当前客户编号：KH-20931。').tool('get_orders', { customer: 'KH-20931' }, []),
    ],
  },
});
