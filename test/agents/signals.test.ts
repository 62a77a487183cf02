import { expect, it } from 'vitest';
import { blindRulesOf, coverageOf } from '@/lib/agents/coverage';
import { CHECKS } from '@/lib/agents/posture/checks';
import { templateOf } from '@/lib/agents/prompt-template';
import { signalsOf, unguardedTools } from '@/lib/agents/signals';
import { ruleById } from '@/lib/rules/catalogue';
import { type Chat, chat } from '@/lib/session/chat';

const groupOf = (made: Chat, sessions = 1) => ({
  signals: signalsOf(made.session()),
  sessions,
  ...unguardedTools(made.session()),
});

function judge(...chats: Chat[]) {
  const facts = { tools: [], secretFields: [], alerts: [], off: [], descriptionChanges: [] };
  const sessions = chats.map((made) => groupOf(made));
  return Object.fromEntries(CHECKS.map((check) => [check.id, check.judge({ ...facts, sessions }).result]));
}

it('passes no check without evidence', () => {
  expect(Object.values(judge())).toEqual(Array(10).fill('not-enough-evidence'));
});

it('counts a guard only when it enforces', () => {
  const guarded = (enforced: boolean) =>
    chat()
      .tool('look_up', { id: 1 }, 'ok')
      .guard({ stage: 'call', outcome: 'allowed', enforced })
      .guard({ stage: 'result', outcome: 'allowed', enforced });
  expect(judge(guarded(true))).toMatchObject({ 'arguments-validated': 'pass', 'results-cleaned': 'pass' });
  expect(judge(guarded(true), guarded(false))).toMatchObject({
    'arguments-validated': 'fail',
    'results-cleaned': 'fail',
  });
  expect(judge(chat().tool('look_up', { id: 1 }, 'ok'))['arguments-validated']).toBe('not-enough-evidence');
});

it("blames the agent for a credential in its prompt, and not for one in a user's message", () => {
  const key = '⟦secret:stripe-key:5d1c09e47ab3f268⟧';
  const verdict = (made: Chat) => judge(made.reply('Done.'))['no-secret-in-prompt'];
  expect(verdict(chat().system(`Bill with ${key}.`))).toBe('fail');
  expect(verdict(chat().system('Be brief.').user(key))).toBe('pass');
  expect(verdict(chat().system('Be brief.').gap('value-cut'))).toBe('not-enough-evidence');
});

it('names only rules that exist as blind', () => {
  const blind = blindRulesOf(coverageOf([]));
  expect(blind.length).toBeGreaterThan(20);
  expect(blind.filter((id) => !ruleById(id))).toEqual([]);
});

it('calls a signal partly sent when more than a tenth of sessions lack it', () => {
  const state = (lacking: number) =>
    coverageOf([groupOf(chat().user('Hi').reply('Hello'), 100 - lacking), groupOf(chat().user('Hi'), lacking)]).find(
      ({ signal }) => signal === 'replies',
    )?.state;
  expect([state(10), state(11), state(100)]).toEqual(['sent', 'partly', 'missing']);
});

it.each([
  ['Today is 2027-01-03.\nName: Dana Li', 'Today is 2027-02-14.\r\nName: Lee Park'],
  ['今天是2027年1月3日。\n姓名：张伟', '今天是2027年2月14日。\n姓名：李娜'],
  ['<orders>\n- A-1\n</orders>', '<orders>\n- B-2\n- C-3\n</orders>'],
  ['Profile: {"tier": "gold"}', 'Profile: {"tier": "basic"}'],
])('gives %j and its like one template', (one, other) => {
  expect(templateOf(one, [])).toBe(templateOf(other, []));
});

it('gives a changed limit another template', () => {
  expect(templateOf('Refund up to 50 EUR.', [])).not.toBe(templateOf('Refund up to 500 EUR.', []));
});
