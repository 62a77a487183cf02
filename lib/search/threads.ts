import { singleton } from '@/lib/singleton';
import type { Outcome, Reading } from './read-sessions';

interface SearchThreads {
  /** Set by the server, since the pages' bundle cannot know where the threads' script is. */
  read?: (reading: Reading) => Promise<Outcome[]>;
}

export const searchThreads = singleton('search-threads', (): SearchThreads => ({}));

/** Content is read in another thread, because this one also ingests. */
export function readInThread(reading: Reading): Promise<Outcome[]> {
  const { read } = searchThreads();
  if (!read) throw new Error('This process runs no searches');
  return read(reading);
}
