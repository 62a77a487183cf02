import { LRUCache } from 'lru-cache';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { agentConfigOf, entryOf } from '@/lib/rules/config';
import { plainLabel } from '@/lib/sensitive/plain-name';
import type { ContextLevel } from '@/lib/session/types';
import { singleton } from '@/lib/singleton';
import { currentConfig } from '@/lib/tuning/current-config';
import { PERIODS } from '@/lib/views/period';
import { withLevels } from './fields';
import { type ContextFilter, filtersFields, matchesField } from './filter';
import { callsSince, IN_SCOPE, LAST_IN_SCOPE, scopeOf } from './scope';
import type { AuditedField, FieldFlow } from './types';

interface Shape {
  id: string;
  agent: string;
  fields: AuditedField[];
  flows: FieldFlow[];
}

export interface UsedShape extends Shape {
  calls: number;
  /** Of `calls`, those of the last seven days. */
  recentCalls: number;
  lastAt: number;
  /** The level that an admin set on a field, if any. */
  overrideOf(field: string): ContextLevel | undefined;
}

/** A shape never changes, and its id is keyed by its project. */
const known = singleton(
  'context-shapes',
  () => new LRUCache<string, Shape>({ maxSize: 200_000, sizeCalculation: ({ fields }) => fields.length + 1 }),
);

async function loadShapes(projectId: number, ids: string[]): Promise<Map<string, Shape | undefined>> {
  const shapes = new Map(ids.map((id) => [id, known().get(`${projectId}/${id}`)]));
  const missing = ids.filter((id) => !shapes.get(id));
  if (missing.length === 0) return shapes;
  const { rows } = await pool().query<Shape>(
    'SELECT id, agent, fields, flows FROM context_shapes WHERE project_id = $1 AND id = ANY($2)',
    [projectId, missing],
  );
  for (const shape of rows) {
    shapes.set(shape.id, shape);
    known().set(`${projectId}/${shape.id}`, shape);
  }
  return shapes;
}

/** The shapes of the calls of a period, agent, user or session, with the levels that are now in force. */
export async function usedShapes(access: Access, filter: ContextFilter): Promise<UsedShape[]> {
  const projectId = demand(access, 'read-names');
  const { from, values } = scopeOf(projectId, filter);
  const [{ rows }, config] = await Promise.all([
    pool().query<Pick<UsedShape, 'id' | 'calls' | 'recentCalls' | 'lastAt'>>(
      `SELECT shape AS id, sum(${callsSince('$2')})::int AS calls, sum(${callsSince('$8::bigint')})::int AS "recentCalls",
         max(${LAST_IN_SCOPE})::float8 AS "lastAt"
       FROM context_calls WHERE ${IN_SCOPE} GROUP BY shape`,
      [...values, Math.max(from, Date.now() - PERIODS['7d'].length)],
    ),
    vaultOf(projectId).then((vault) => currentConfig(pool(), vault)),
  ]);
  const shapes = await loadShapes(
    projectId,
    rows.map(({ id }) => id),
  );
  return rows.flatMap((use) => {
    const shape = shapes.get(use.id);
    if (!shape || use.calls === 0) return [];
    const agent = agentConfigOf(config, shape.agent);
    const overrideOf = (field: string): ContextLevel | undefined => entryOf(agent.contextLevels, field);
    return { ...shape, ...use, fields: withLevels(shape.fields, agent), overrideOf };
  });
}

/** The fields of a shape that a filter asks about. */
export function chosenFields(
  { fields, flows }: Pick<Shape, 'fields' | 'flows'>,
  filter: ContextFilter,
): AuditedField[] {
  const reached = new Set(flows.filter(({ sink }) => sink === filter.reached).map(({ field }) => field));
  return fields.filter((field) => matchesField(field, filter) && (!filter.reached || reached.has(field.name)));
}

export function chosenShapes(shapes: UsedShape[], filter: ContextFilter): UsedShape[] {
  return filtersFields(filter) ? shapes.filter((shape) => chosenFields(shape, filter).length > 0) : shapes;
}

export function logSearch(access: Access, filter: ContextFilter): Promise<void> {
  return logAccess(access, 'context.view', plainLabel(filter.field ?? ''), JSON.stringify(filter));
}

/** The shapes that a filter leaves, as one logged look at the trail. */
export async function searchShapes(access: Access, filter: ContextFilter): Promise<UsedShape[]> {
  const shapes = await usedShapes(access, filter);
  await logSearch(access, filter);
  return chosenShapes(shapes, filter);
}
