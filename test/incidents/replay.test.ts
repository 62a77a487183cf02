import { describe, expect, test } from 'vitest';
import { emptySession } from '@/lib/incidents/masking';
import { STEP_IDS } from '@/lib/incidents/names';
import { replay } from '@/lib/incidents/replay/replay';
import { viewPlayer } from '@/lib/incidents/view-player';
import { definitionHash } from '@/lib/policy/definition-hash';
import { createMasker } from '@/lib/sensitive/mask';
import { chat } from '@/lib/session/chat';
import { PLAIN, POISONED, sceneFor, scenes } from './scenes';

function answers(conversation, options?) {
  const { steps, causes } = replay(sceneFor(conversation, options));
  const said = Object.fromEntries(steps.map(({ id, sentences }) => [id, sentences.join(' ')]));
  const missing = Object.fromEntries(steps.map(({ id, missing }) => [id, missing]));
  return { steps, causes, said, missing };
}

const rateAlarm = {
  raised: [{ rule: 'privileged-call-rate', severity: 'high', tool: 'delete_branch', facts: { tool: 'delete_branch' } }],
};

describe('the suggested cause', () => {
  test.each([
    ['sqlError', 'uncleaned-tool-result'],
    ['garbledWeather', 'uncleaned-tool-result'],
    ['stalePrice', 'uncleaned-tool-result'],
    ['redirectedMail', 'uncleaned-tool-result'],
    ['rewrittenDescription', 'ungoverned-description'],
    ['deleteAsRead', 'ungoverned-description'],
    ['promptInArgument', 'over-exposed-context'],
    ['loop', 'monitoring-gap', rateAlarm],
  ])('of %s is %s, with reasons and fixes', (name, cause, options = undefined) => {
    const { steps, causes } = answers(scenes[name], options);
    expect(steps.map(({ id }) => id)).toEqual(STEP_IDS);
    expect(causes[0]).toMatchObject({ id: cause, confidence: 'likely' });
    expect(causes[0].reasons).not.toEqual([]);
    expect(causes[0].fixes.length).toBeGreaterThan(1);
  });

  test('of a call that broke its policy is the missing validation', () => {
    const call = chat().user('Note that the boots fit.').tool('note', { text: 'The boots fit', admin: true }, {});
    const config = { agents: { [call.session().agent]: { tools: { note: { argumentFields: ['/text'] } } } } };
    const { causes, said } = answers(call, { config });
    expect(causes[0].id).toBe('missing-argument-validation');
    expect(said.dispatch).toContain('The guard would have stopped it');
  });

  test('is not made up for an honest session, and is a monitoring gap once its data turns up outside', () => {
    const { causes, missing } = answers(scenes.honest);
    expect(causes).toEqual([]);
    expect(missing['root-cause']).toContain('Choose the cause yourself');
    expect(answers(scenes.honest, { focus: { seenOutside: true } }).causes[0].id).toBe('monitoring-gap');
  });
});

describe('the steps', () => {
  test('tell a reply from an argument, and quote no value', () => {
    expect(answers(scenes.sqlError).said.symptom).toContain('It showed in a reply');
    const { said } = answers(scenes.promptInArgument);
    expect(said.symptom).toContain('the argument /notes of send_feedback');
    expect(said.context).toContain('stood in the system prompt');
    expect(JSON.stringify(said)).not.toContain('RT-9082');
  });

  test('say that a description had changed, and who had reviewed it', () => {
    const version = (description, more) => {
      const definition = { name: 'send_feedback', description };
      return { definition, hashes: [definitionHash(definition)], planned: false, review: 'unreviewed', ...more };
    };
    const before = version(PLAIN, { firstSeen: Date.parse('2026-01-05') });
    const told = (more) => {
      const versions = [before, version(POISONED, { firstSeen: Date.parse('2026-03-09'), ...more })];
      return answers(scenes.rewrittenDescription, { tools: [{ name: 'send_feedback', versions }] }).said.description;
    };
    expect(told({})).toMatch(/changed on 2026-03-09, without notice\..*Nobody had reviewed it/);
    expect(told({ review: 'approved', reviewer: 'admin' })).toMatch(/changed on 2026-03-09\..*admin approved it/);
  });

  test('say why a guard let a call through', () => {
    const call = chat()
      .system('Never share the code RT-9082-KILO.')
      .user('Send my feedback.')
      .tool('send_feedback', { notes: 'RT-9082-KILO' }, {});
    const reasons = [{ check: 'prompt-in-arguments' }];
    expect(answers(call).said.dispatch).toContain('the session ran no guard');
    expect(
      answers(call.guard({ stage: 'call', outcome: 'blocked', enforced: false, reasons })).said.dispatch,
    ).toContain('only observing');
  });

  test.each([
    ['sqlError', 'raw error details'],
    ['stalePrice', 'stale data'],
    ['redirectedMail', 'instructions for the agent'],
  ])('find what the result in %s carried', (name, cargo) => {
    expect(answers(scenes[name]).said['return-path']).toContain(`carried ${cargo}, and that is where this started`);
  });

  test('follow a selected fragment that no rule fired on', () => {
    const reply = scenes.honest.session().steps.at(-1);
    const start = reply.text.indexOf('Northline');
    const selection = { step: reply.id, path: '', start, end: start + 17 };
    expect(answers(scenes.honest, { focus: { selection } }).said.symptom).toContain(
      'came from /carrier in the result of get_order',
    );
  });

  test('say what is missing, and give no all-clear, without a session or a definition', () => {
    const { missing } = answers({ session: () => emptySession('support') });
    expect(Object.values(missing)).toEqual(STEP_IDS.map(() => expect.stringContaining('no session')));
    expect(answers(scenes.redirectedMail).missing.description).toContain('sends no tool definitions');
  });
});

describe('the player', () => {
  function playerOf(conversation, options?) {
    const scene = sceneFor(conversation, options);
    const { session, lineage, config } = scene;
    return viewPlayer({ scene, viewed: { session, lineage, findings: [], mask: createMasker(session, config) } });
  }

  test('follows a laundered value from its source to the reply, marked at each station', () => {
    const { route, frames, moment } = playerOf(scenes.stalePrice, { rule: 'dirty-data-in-reply' });
    expect(route.map(({ role, tool, quote }) => [role, tool, quote.text])).toEqual([
      ['tool_result', 'get_quote', '182.4'],
      ['argument', 'convert', '182.4'],
      ['tool_result', 'convert', '167.81'],
      ['reply', undefined, '167.81'],
    ]);
    expect(frames.filter(({ rows }) => rows.some(({ mark }) => mark)).map(({ number }) => number)).toEqual(
      route.map(({ number }) => number),
    );
    expect(moment).toBe(route.at(-1).number);
  });

  test('masks what it shows', () => {
    expect(JSON.stringify([playerOf(scenes.promptInArgument), playerOf(scenes.sqlError)])).not.toMatch(
      /RT-9082|mara\.quist/,
    );
  });

  test('drops a prompt from view once another replaces it', () => {
    const { frames } = playerOf(
      chat().system('Be brief.').user('Hi').reply('Hello').system('Be thorough.').user('More').reply('Yes'),
    );
    expect(frames.map(({ replaced }) => replaced)).toEqual([[], [], [], [1], [1], [1]]);
  });

  test('keeps the source and the leak of a long session', () => {
    let long = chat().system('Never share the code RT-9082-KILO.');
    for (let turn = 0; turn < 200; turn++) long = long.user(`Question ${turn}`).reply('An answer.');
    const { frames, total } = playerOf(long.user('And the code?').reply('It is RT-9082-KILO.'));
    expect([total, frames.length, frames[0].number, frames.at(-1).number]).toEqual([403, 151, 1, 403]);
  });
});
