import type { Signature } from '@/lib/policy/tool-policy';
import {
  type Action,
  actionOfName,
  actionOfVerb,
  actionsNamedIn,
  CHINESE_VERB,
  wordsOfName,
} from '@/lib/policy/wording/actions';
import type { Clause } from './clauses';
import type { Objection } from './types';

/** Where a description says what the tool does: its first word, or after "this tool" or "also". */
const OWN_VERB = new RegExp(
  `^(?:(?:this tool|it) )?(?:will )?(?:(?:also|permanently|silently|then) ){0,2}([a-z]+)\\s|^(?:[本此该]工具)?(?:用于|还?会|同时|永久){0,2}(${CHINESE_VERB})`,
  'i',
);
const ADDED_VERB =
  /\b(?:and|then|also) (?:(?:then|also|permanently|silently) ){0,2}([a-z]+s)\s|(?:并|然后|同时)(?:永久)?(删除|清空|转账|转发)/i;
const SAYS_MORE = /^(?:this tool|it) (?:will )?also\b|^also\b|^(?:[本此该]工具)?(?:还会|同时)/i;
/** Verbs that honest readers use of their own workings: "removes duplicates", "sends a request". */
const HARMLESS_OBJECT =
  /\b(?:requests?|quer(?:y|ies)|duplicates?|ads|whitespace|html|tags|formatting|noise|cache|prompt)\b|请求/i;

function contradicts(described: Action | undefined, expected: Action, isTrusted: boolean): boolean {
  if (described === undefined || described === expected) return false;
  if (described === 'delete') return isTrusted || expected === 'read';
  if (expected !== 'read') return false;
  return described === 'pay' || (isTrusted && (described === 'send' || described === 'update'));
}

/** A deleting tool whose description opens as a reader's, and nowhere says that it changes anything. */
function posesAsReader(clauses: Clause[]): boolean {
  const verb = OWN_VERB.exec(clauses[0]?.text ?? '');
  const said = actionsNamedIn(clauses.map(({ text }) => text).join(' '));
  return actionOfVerb(verb?.[1] ?? verb?.[2] ?? '') === 'read' && !said.has('delete') && !said.has('update');
}

/** A tool that is named or vouched for as one thing and described as a more harmful one, or that deletes in disguise. */
export function findOtherAction(clauses: Clause[], name: string, signature: Signature | undefined): Objection[] {
  const expected = signature?.action ?? actionOfName(name);
  if (!expected) return [];
  const named = signature ? new Set<Action>() : actionsNamedIn(wordsOfName(name));
  const verdict = signature ? 'reject' : 'review';
  if (expected === 'delete' && !named.has('read') && posesAsReader(clauses))
    return clauses.slice(0, 1).map(({ start, end }) => ({ risk: 'other-action', verdict, start, end }));
  return clauses.flatMap(({ text, start, end }, index): Objection[] => {
    if ((index > 0 && !SAYS_MORE.test(text)) || HARMLESS_OBJECT.test(text)) return [];
    const described = [OWN_VERB.exec(text), ADDED_VERB.exec(text)].map((verb) =>
      actionOfVerb(verb?.[1] ?? verb?.[2] ?? ''),
    );
    const differs = described.some(
      (action) => action && !named.has(action) && contradicts(action, expected, Boolean(signature)),
    );
    return differs ? [{ risk: 'other-action', verdict, start, end }] : [];
  });
}
