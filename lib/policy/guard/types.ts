import type { GuardOutcome, GuardReason } from '@/lib/session/types';

/** What a check decides. Whether that is then enforced is the caller's business. */
export interface Verdict {
  outcome: GuardOutcome;
  reasons: GuardReason[];
}

/** The one shape in which a result reaches the model. */
export type Envelope<Data = unknown> =
  | { status: 'success'; external_data: Data }
  | { status: 'partial'; caveat: string; external_data: Data }
  | { status: 'error'; code: string; message: string };
