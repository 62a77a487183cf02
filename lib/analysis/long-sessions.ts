import { LRUCache } from 'lru-cache';
import { growingLineage } from '@/lib/lineage/lineage';
import type { RulesConfig } from '@/lib/rules/config';
import { GrowingSession } from '@/lib/session/growing';
import { sizeOf } from '@/lib/session/size';
import { type Analysis, analyse } from './analyse';
import { type KeyedExtract, loadExtracts, loadRevisions } from './extracts';
import type { Batch } from './projection';

/** What a worker needs to know of a trace besides its steps. */
export interface Arrival extends Pick<KeyedExtract, 'arrivedAt' | 'revision'> {
  traceId: string;
  hasRoot: boolean;
}

export function arrivalOf({ arrivedAt, revision, extract: { traceId, hasRoot } }: KeyedExtract): Arrival {
  return { arrivedAt, revision, traceId, hasRoot };
}

/** A session that a worker keeps between batches, so that a turn does not cost as much as all before it. */
export class LongSession {
  readonly arrivals = new Map<string, Arrival>();
  private readonly growing = new GrowingSession();
  private readonly lineageOf = growingLineage();

  constructor(readonly config: RulesConfig) {}

  put(extracts: KeyedExtract[]): void {
    for (const keyed of extracts) {
      this.growing.put(keyed.extract);
      this.arrivals.set(keyed.extract.traceId, arrivalOf(keyed));
    }
  }

  /** Only the database says what the session is: other workers change it too, and a batch may have rolled back. */
  async catchUp({ sql, vault }: Batch, key: string, inHand: KeyedExtract[]): Promise<void> {
    const revisions = await loadRevisions(sql, vault.projectId, key);
    const except = inHand.map(({ extract }) => extract.traceId);
    const only = [...revisions.keys()].filter(
      (traceId) => revisions.get(traceId) !== this.arrivals.get(traceId)?.revision && !except.includes(traceId),
    );
    const changed = inHand.concat(await loadExtracts(sql, vault, [key], { only }));
    const hasLostTrace = [...this.arrivals.keys()].some((traceId) => !revisions.has(traceId));
    if (!hasLostTrace && changed.every(({ extract }) => this.growing.canTake(extract))) return this.put(changed);
    this.growing.clear();
    this.arrivals.clear();
    this.put(inHand.concat(await loadExtracts(sql, vault, [key], { except })));
  }

  analyse(): Analysis {
    const session = this.growing.fold();
    return analyse(session, this.config, this.lineageOf(session));
  }
}

/** As `sizeOf` counts. */
const MAX_KEPT = 8_000_000;

const kept = new LRUCache<string, LongSession>({ maxSize: MAX_KEPT, ttl: 10 * 60_000, ttlAutopurge: true });

/** Takes it out, so that one whose analysis fails halfway is never used again. */
export function takeKept(key: string, config: RulesConfig): LongSession | undefined {
  const long = kept.get(key);
  kept.delete(key);
  return long?.config === config ? long : undefined;
}

export function keep(key: string, long: LongSession, { session }: Analysis): void {
  // The largest gain the most, and their analysis needs the memory anyway.
  kept.set(key, long, { size: Math.min(sizeOf(session), MAX_KEPT) });
}
