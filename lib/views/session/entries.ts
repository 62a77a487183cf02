import type { Session, Step } from '@/lib/session/types';

export const ENTRIES_A_PAGE = 80;
const MOST_IN_A_RUN = 20;

/**
 * The conversation as it is laid out: a call with its results, a run of descriptions or documents, or one message.
 * A guard's decision joins what it judges.
 */
function entriesOf({ steps }: Session): Step[][] {
  const entries: Step[][] = [];
  const byStep = new Map<string | undefined, Step[]>();
  let plan: string | undefined;
  for (const step of steps) {
    if (step.kind === 'model_call') continue;
    const last = entries.at(-1);
    const runs = step.kind === 'tool_description' || step.kind === 'document';
    const run = runs && last?.[0]?.kind === step.kind && last.length < MOST_IN_A_RUN ? last : undefined;
    const subject = step.kind === 'guard' ? (step.stage === 'match' ? plan : step.about) : undefined;
    const joined = step.kind === 'tool_result' ? byStep.get(step.callStep) : (run ?? byStep.get(subject));
    const entry = joined ?? [];
    entry.push(step);
    if (!joined) entries.push(entry);
    byStep.set(step.id, entry);
    if (step.kind === 'plan') plan = step.id;
  }
  return entries;
}

export interface EntryPage {
  entries: Step[][];
  index: number;
  /** The first and last entry's step, for every page. */
  pages: { first: Step; last: Step }[];
}

/** The page that holds a step, or else the first. */
export function pageOfEntries(session: Session, stepId: string | undefined): EntryPage {
  const all = entriesOf(session);
  const position = all.findIndex((entry) => entry.some(({ id }) => id === stepId));
  const index = Math.floor(Math.max(0, position) / ENTRIES_A_PAGE);
  const pages: EntryPage['pages'] = [];
  for (let start = 0; start < all.length; start += ENTRIES_A_PAGE) {
    const first = all[start]?.[0];
    const last = all[Math.min(all.length, start + ENTRIES_A_PAGE) - 1]?.[0];
    if (first && last) pages.push({ first, last });
  }
  return { entries: all.slice(index * ENTRIES_A_PAGE, (index + 1) * ENTRIES_A_PAGE), index, pages };
}
