import { LRUCache } from 'lru-cache';
import { type Access, demand } from '@/lib/access/access';
import { logView } from '@/lib/access/log-access';
import { append } from '@/lib/collections';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { agentConfigOf, entryOf, type RulesConfig } from '@/lib/rules/config';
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
  return shapes
    .filter(
      ({ fields }) => !filter.declared || fields.some(({ inferred }) => !inferred) === (filter.declared === 'yes'),
    )
    .filter((shape) => !filtersFields(filter) || chosenFields(shape, filter).length > 0);
}

export function logSearch(access: Access, { field, agent, user, session }: ContextFilter): Promise<void> {
  return logView(access, 'context.view', plainLabel([field, agent, user, session].filter(Boolean).join(' ')));
}

/** The shapes that a filter leaves, as one logged look at the trail. */
export async function searchShapes(access: Access, filter: ContextFilter): Promise<UsedShape[]> {
  const shapes = await usedShapes(access, filter);
  await logSearch(access, filter);
  return chosenShapes(shapes, filter);
}

/** An agent's fields of level `secret` that have been in a prompt since this time. */
export async function secretsInPrompts(
  access: Access,
  config: RulesConfig,
  agent: string,
  from: Date,
): Promise<string[]> {
  const projectId = demand(access, 'read-names');
  const ids = await db().contextShape.findMany({ where: { projectId, agent }, select: { id: true } });
  const holders = new Map<string, string[]>();
  for (const [id, shape] of await loadShapes(
    projectId,
    ids.map((row) => row.id),
  )) {
    for (const { name, level, inPrompt } of withLevels(shape?.fields ?? [], agentConfigOf(config, agent))) {
      if (level === 'secret' && inPrompt) append(holders, name, id);
    }
  }
  const names: string[] = [];
  for (const [name, shapes] of holders) {
    const { rowCount } = await pool().query(
      'SELECT last_at FROM context_calls WHERE project_id = $1 AND last_at >= $2 AND shape = ANY($3) ORDER BY last_at DESC LIMIT 1',
      [projectId, from.getTime(), shapes],
    );
    if (rowCount) names.push(name);
  }
  return names.sort();
}

/** Every agent that has made a model call. */
export async function callingAgents(access: Access): Promise<string[]> {
  const where = { projectId: demand(access, 'read-names') };
  return (await db().contextShape.groupBy({ by: 'agent', where })).map(({ agent }) => agent);
}
