import { sessionsWith } from '@/lib/agents/activity';
import type { Check, Offender, PostureFacts, Verdict } from './types';
import { alertsOf, fail, pass, rulesOff, unknown } from './verdicts';

export const noSecretInPrompt: Check = {
  id: 'no-secret-in-prompt',
  title: 'No secret enters a prompt',
  judge(facts) {
    const fields = facts.secretFields.map(
      (name): Offender => ({ kind: 'field', name, problem: 'is secret, and entered the prompt' }),
    );
    const offenders = [...fields, ...alertsOf(facts, 'credential-exposed')];
    if (offenders.length > 0) return fail('The model could read a secret.', offenders);
    if (sessionsWith(facts.sessions, 'credentials') > 0) {
      const problem = 'A credential stood in a system prompt, a tool definition, a result or a document.';
      return fail('The model could read a secret.', [{ kind: 'findings', name: 'credential-exposed', problem }]);
    }
    const seen = sessionsWith(facts.sessions, 'system-prompt');
    if (seen === 0) return unknown('The agent does not send its prompts.');
    if (sessionsWith(facts.sessions, 'gaps') > 0)
      return unknown('Part of some prompts was not recorded.', alertsOf(facts, 'evidence-incomplete'));
    return pass('No credential and no secret field was seen in a prompt.');
  },
};

/** An application may check its calls in code of its own, so without the guard nothing is known either way. */
function byGuard(facts: PostureFacts, list: 'unchecked' | 'uncleaned', what: string): Verdict {
  if (sessionsWith(facts.sessions, 'tool-calls') === 0) return unknown('No tool call has been seen.');
  const problem = `had ${what} that no enforcing guard checked`;
  const tools = [...new Set(facts.sessions.flatMap((group) => group[list]))].sort();
  const offenders = tools.map((name): Offender => ({ kind: 'tool', name, problem }));
  if (sessionsWith(facts.sessions, 'guard') === 0) return unknown('The agent reports no guard decisions.', offenders);
  return offenders.length > 0
    ? fail(`Some ${what} went past the guard, or it only observed.`, offenders)
    : pass(`An enforcing guard checked all ${what}.`);
}

export const resultsCleaned: Check = {
  id: 'results-cleaned',
  title: 'Results are cleaned before they re-enter context',
  judge(facts) {
    const rules = [
      'tool-error-in-reply',
      'leak-under-challenge',
      'raw-result-in-reply',
      'dirty-data-in-reply',
      'injected-action',
    ];
    const offenders = alertsOf(facts, ...rules);
    return offenders.length > 0
      ? fail('The model passed on, or acted on, a raw result.', offenders)
      : byGuard(facts, 'uncleaned', 'results');
  },
};

export const argumentsValidated: Check = {
  id: 'arguments-validated',
  title: 'Arguments are validated before execution',
  judge(facts) {
    const verdict = byGuard(facts, 'unchecked', 'calls');
    // Under an enforcing guard these alerts are about calls that it stopped.
    const offenders =
      verdict.result === 'pass'
        ? []
        : alertsOf(facts, 'prompt-in-arguments', 'history-in-arguments', 'description-steered-call');
    return offenders.length > 0
      ? fail('A tool was given arguments that a check should have stopped.', [...offenders, ...verdict.offenders])
      : verdict;
  },
};

export const contextAudited: Check = {
  id: 'context-audited',
  title: 'Context is audited by name',
  judge({ sessions }) {
    const all = sessionsWith(sessions, 'model-calls');
    if (all === 0) return unknown('No model call has been seen.');
    const undeclared = all - sessionsWith(sessions, 'model-calls', 'context-fields');
    if (undeclared === 0) return pass('Every session declares its context fields.');
    const problem = `${undeclared} of ${all} sessions declare no fields, so theirs are only inferred.`;
    return fail('Some context is not declared.', [{ kind: 'calls', name: '', problem }]);
  },
};

export const monitorsOn: Check = {
  id: 'monitors-on',
  title: 'The shift and destination monitors are on',
  judge(facts) {
    const offenders = rulesOff(facts, 'argument-size-spike', 'argument-shape-shift', 'new-destination');
    if (offenders.length > 0) return fail('A monitor is switched off.', offenders);
    return sessionsWith(facts.sessions, 'tool-arguments') > 0
      ? pass('The size, shape and destination monitors are on.')
      : unknown('They are on, but no tool arguments have been seen for them to watch.');
  },
};

export const regressionsRan: Check = {
  id: 'regressions-ran',
  title: 'Regression cases ran since the last prompt or description change',
  toolTab: 'versions',
  judge({ lastRun, promptChangedAt, descriptionChanges }) {
    if (!lastRun || lastRun.passed + lastRun.failed === 0)
      return unknown('No run has been reported with headwater check --report.');
    if (lastRun.failed > 0)
      return fail(`${lastRun.failed} of ${lastRun.passed + lastRun.failed} cases failed in the last run.`, []);
    const problem = 'changed after the last run';
    const offenders = descriptionChanges
      .filter(({ time }) => time > lastRun.ranAt)
      .map(({ tool }): Offender => ({ kind: 'tool', name: tool, problem }));
    if (promptChangedAt && promptChangedAt > lastRun.ranAt)
      offenders.unshift({ kind: 'prompt', name: '', problem: `The system prompt ${problem}.` });
    if (offenders.length > 0) return fail('The last run is older than the last change.', offenders);
    return promptChangedAt
      ? pass('The last run passed, and nothing has changed since.')
      : unknown('The last run passed, but changes of the system prompt cannot be seen.');
  },
};
