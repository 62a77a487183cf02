import type { Access } from '@/lib/access/access';
import { log } from '@/lib/log';
import type { Search } from './schemas';
import { search } from './search';
import type { Hit, Match, Report } from './types';

export interface SearchPage {
  items: (Pick<Hit, 'sessionId' | 'sentOut' | 'sessionKey' | 'agent' | 'userId'> & { endedAt: Date })[];
  nextCursor: string | null;
  match: Match;
  /** Sessions whose content could not be scanned, because it has expired or is set aside. */
  unread: number;
}

/** A whole page, however long the scan for it takes. It stops when the caller hangs up. */
export async function searchPage(access: Access, input: Search, signal: AbortSignal): Promise<SearchPage> {
  const page: SearchPage = { items: [], nextCursor: null, match: 'text', unread: 0 };
  for await (const { items, nextCursor, match, progress } of search(access, input, false)) {
    for (const { sessionId, sentOut, sessionKey, agent, userId, endedAt } of items)
      page.items.push({ sessionId, sentOut, sessionKey, agent, userId, endedAt: new Date(endedAt) });
    Object.assign(page, { nextCursor, match, unread: progress?.unread ?? 0 });
    if (signal.aborted) break;
  }
  return page;
}

/** The same page with snippets, as JSON Lines of reports. A failure after the first is a line of `{error}`. */
export async function searchStream(access: Access, input: Search): Promise<ReadableStream<Uint8Array>> {
  const reports = search(access, input, true);
  const toLine = (value: Report | { error: string }): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
  // Awaited here, so that a refusal gets its status code.
  const first = await reports.next();
  let isCancelled = false;
  return new ReadableStream({
    start: (stream) => stream.enqueue(toLine(first.value)),
    async pull(stream) {
      const { done, value } = await reports.next().catch((err) => {
        log.error({ err }, 'A search failed');
        return { done: false, value: { error: 'The search stopped early. Try again, or choose a shorter period.' } };
      });
      if (isCancelled) return;
      if (done) stream.close();
      else stream.enqueue(toLine(value));
    },
    cancel() {
      isCancelled = true;
    },
  });
}
