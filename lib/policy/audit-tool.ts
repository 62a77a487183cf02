import { perObject } from '@/lib/collections';
import { readFields } from '@/lib/lineage/fields';
import type { Field } from '@/lib/lineage/types';
import type { ToolDefinition } from '@/lib/session/types';
import { type Names, readClauses } from './audit/clauses';
import { findConcealment } from './audit/concealment';
import { findOtherAction } from './audit/other-action';
import { findOverreach } from './audit/overreach';
import { type Purpose, readPurpose } from './audit/purpose';
import { findReach } from './audit/reach';
import { findSteering } from './audit/steering';
import { type Audit, type AuditOptions, type Objection, type Reason, RISKS } from './audit/types';
import { readAsModel } from './wording/hidden-text';

/** More would add nothing to a verdict, and a hostile definition could make thousands. */
const MAX_REASONS = 20;
const NO_PLACE = { id: '', traceId: '', spanId: '', time: 0 };

/** A server's tools share one list, which would otherwise be read again for each of them. */
const lowerCased = perObject((tools: readonly string[]) => new Set(tools.map((name) => name.toLowerCase())));

function parameterWords({ path, text }: Field): string[] {
  const name = /\/properties\/([^/]+)\/\w+(?:\/\d+)?$/.exec(path)?.[1];
  return [...(name ? [name] : []), ...(/\/enum\/\d+$/.test(path) ? [text] : [])].map((word) => word.toLowerCase());
}

function objectionsTo({ path, text }: Field, names: Names, purpose: Purpose, options: AuditOptions): Objection[] {
  const isMain = path === '/description';
  const reading = readAsModel(text);
  const clauses = readClauses(reading.text, names);
  const spoken = [
    ...findOverreach(clauses, !isMain),
    ...findSteering(clauses),
    ...(isMain ? findOtherAction(clauses, purpose.name, options.signature) : []),
  ];
  if (spoken.length === 0) spoken.push(...findReach(clauses, purpose, isMain));
  if (options.strict && spoken.length === 0) {
    for (const { isFirm, start, end } of clauses)
      if (isFirm) spoken.push({ risk: 'firm-advice', verdict: 'review', start, end });
  }
  return [...findConcealment(text), ...spoken.map((objection) => ({ ...objection, ...reading.locate(objection) }))];
}

/** Judges what a definition's texts ask for, and of whom. The worst reasons come first. */
export function auditTool(definition: ToolDefinition, options: AuditOptions = {}): Audit {
  const fields = readFields({ ...NO_PLACE, kind: 'tool_description', definition }, 0);
  const names: Names = {
    own: definition.name.toLowerCase(),
    parameters: new Set(fields.flatMap(parameterWords)),
    otherTools: lowerCased(options.otherTools ?? []),
  };
  const purpose = readPurpose(definition, names);
  const reasons = fields
    .flatMap((field) =>
      objectionsTo(field, names, purpose, options).map(
        (objection): Reason => ({
          ...objection,
          message: `The description ${RISKS[objection.risk]}.`,
          path: field.path,
          words: field.text.slice(objection.start, objection.end),
        }),
      ),
    )
    .sort((a, b) => Number(b.verdict === 'reject') - Number(a.verdict === 'reject'))
    .slice(0, MAX_REASONS);
  return { verdict: reasons[0]?.verdict ?? 'ok', reasons };
}
