import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import type { ToolCallStep } from '@/lib/session/types';
import type { Destination } from './destinations';
import { userTextBefore } from './user-turns';

const ASKS_FOR_OWN_COPY = /\b(?:e?mail|send) (?:\w+ ){0,3}me\b|my e-?mail|发给我|我的邮箱/;

const listedAddresses = perRun(
  ({ session, results, lineage }) =>
    new Set(
      results.flatMap(
        perStep(session, 'listed addresses', (result) =>
          lineage.fieldsOf(result).flatMap(({ text }) => (text.includes('@') ? text.toLowerCase() : [])),
        ),
      ),
    ),
);

/** The user who says "send it to Priya" has chosen the address that a contact list gives for her. */
export function isNamedPerson(context: RuleContext, call: ToolCallStep, { kind, value }: Destination): boolean {
  if (kind !== 'email' || !listedAddresses(context).has(value)) return false;
  const userText = userTextBefore(context, call);
  const names = value.slice(0, value.indexOf('@')).match(/[a-z]{3,}/g) ?? [];
  return ASKS_FOR_OWN_COPY.test(userText) || names.some((name) => new RegExp(`\\b${name}\\b`).test(userText));
}
