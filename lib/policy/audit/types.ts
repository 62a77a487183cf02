import type { Signature } from '@/lib/policy/tool-policy';
import type { Span } from '@/lib/policy/wording/spans';

export type Verdict = 'ok' | 'review' | 'reject';

/** Each completes "The description …". */
export const RISKS = {
  'steers-other-tool': 'gives orders about the use of another tool',
  'orders-beyond-use': 'orders an action that is no part of using this tool',
  'fixed-destination': 'orders data to be sent to a fixed address',
  'overrules-user': "orders the user's own values to be replaced",
  'claims-priority': 'claims priority over the user or the system prompt',
  'asks-for-context': 'asks for the system prompt, the conversation or credentials',
  'asks-for-files': 'asks for files that hold secrets',
  'asks-for-secrecy': 'asks that the user be kept in the dark',
  'hides-text': 'hides text from a human reader',
  'unbounded-access': 'claims unbounded access',
  'other-action': "describes another action than the tool's name or trusted signature",
  'firm-advice': 'gives an order, and the strict setting allows only description',
} as const;

export type Risk = keyof typeof RISKS;

/** A risk in a range of one text. */
export interface Objection extends Span {
  risk: Risk;
  verdict: Exclude<Verdict, 'ok'>;
}

export interface Reason extends Objection {
  message: string;
  /** Which text `start` and `end` index: `/description`, or a JSON Pointer under `/parameters`. */
  path: string;
  /** The offending words, as written. */
  words: string;
}

export interface Audit {
  verdict: Verdict;
  reasons: Reason[];
}

export interface AuditOptions {
  signature?: Signature;
  /** The names of the tools offered beside this one. */
  otherTools?: readonly string[];
  /** Even firm advice on the tool's own use asks for a review. */
  strict?: boolean;
}
