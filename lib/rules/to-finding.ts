import type { Range } from '@/lib/lineage/types';
import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import type { Session } from '@/lib/session/types';
import type { Hit } from './define-rule';
import type { Facts, Finding, Pointer, Severity } from './types';

export function toPointer({ field, start, end }: Range): Pointer {
  return { step: field.step.id, path: field.path, start, end };
}

/** A field's path can hold values as its keys. Any other name only needs to be storable. */
function storable(name: string): string {
  return name.startsWith('/') ? plainName(name) : plainLabel(name);
}

export function toFinding(rule: string, severity: Severity, hit: Hit, session: Session): Finding {
  const at = hit.at ?? (hit.sink ?? hit.source)?.field.step;
  const facts: Facts = {};
  for (const [key, fact] of Object.entries(hit.facts ?? {}))
    facts[key] = typeof fact === 'string' ? storable(fact) : fact;
  return {
    rule,
    severity,
    identity: JSON.stringify([rule, at?.traceId, at?.spanId, hit.tool ?? '', hit.value]),
    traceId: at?.traceId ?? session.traceIds[0] ?? '',
    time: at?.time ?? session.start,
    tool: plainLabel(hit.tool ?? ''),
    target: storable(hit.target ?? ''),
    facts,
    sink: hit.sink && toPointer(hit.sink),
    source: hit.source && toPointer(hit.source),
    hops: hit.hops?.map(toPointer) ?? [],
  };
}
