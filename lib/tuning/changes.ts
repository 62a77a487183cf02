import * as z from 'zod';
import { agentConfigSchema, entryOf, type RulesConfig } from '@/lib/rules/config';
import { UserError } from '@/lib/user-error';

/**
 * One value of a configuration, or one item of a list, that was added (no `before`), removed (no `after`) or altered.
 * Drafts, history and undo are all lists of these, so edits to different values never get in each other's way.
 */
export const changeSchema = z.strictObject({
  path: z
    .array(
      z
        .string()
        .max(500)
        .refine((key) => key !== '__proto__', 'This name is reserved'),
    )
    .min(1)
    .max(8),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});

export type Change = z.infer<typeof changeSchema>;

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Equal for values that differ only in the order of their keys, or in keys that are `undefined`. */
export function canonical(value: unknown): string | undefined {
  return JSON.stringify(value, (_key, inner) =>
    isTree(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

/** What an absent value means at this place. */
function blankAt(path: string[]): unknown {
  const [section, , key] = path;
  const depth = path.length;
  if (section === 'rules' && depth === 2) return { overrides: [], exceptions: [] };
  if (section === 'rules' && depth === 3 && key === 'settings') return {};
  return section === 'agents' && depth === 2 ? agentConfigSchema.parse({}) : undefined;
}

/** Overrides are not among these, because their order decides which one wins. */
function isUnordered(path: string[], value: unknown): value is unknown[] {
  return Array.isArray(value) && (path.length === 1 || (path[0] === 'rules' && path[2] === 'exceptions'));
}

const identityOf = (item: unknown): string | undefined => canonical(isTree(item) ? (item.id ?? item) : item);

function changesAt(path: string[], old: unknown, next: unknown): Change[] {
  if (old === next) return [];
  const [before, after] = [old, next].map((value) => value ?? blankAt(path));
  if (isUnordered(path, before) && Array.isArray(after)) {
    const olds = new Map(before.map((item) => [identityOf(item), item]));
    const news = new Map(after.map((item) => [identityOf(item), item]));
    return [...new Set([...olds.keys(), ...news.keys()])].flatMap((id) => changeOf(path, olds.get(id), news.get(id)));
  }
  if (!isTree(before) || !isTree(after)) return changeOf(path, before, after);
  const keys = Object.keys({ ...before, ...after });
  return keys.flatMap((key) => changesAt([...path, key], entryOf(before, key), entryOf(after, key)));
}

function changeOf(path: string[], before: unknown, after: unknown): Change[] {
  return before === after || canonical(before) === canonical(after) ? [] : [{ path, before, after }];
}

export function changesBetween(before: RulesConfig, after: RulesConfig): Change[] {
  return changesAt([], before, after);
}

export const reversed = ({ path, before, after }: Change): Change => ({ path, before: after, after: before });

/** A value that is already as the change wants it is no conflict. */
function checkUnchanged(current: unknown, { path, before, after }: Change): void {
  if ([before, after].map(canonical).includes(canonical(current))) return;
  throw new UserError(`${path.join('.')} has been changed since. Reload, and make the change again.`);
}

function parentOf(config: Tree, path: string[]): Tree {
  return path.slice(0, -1).reduce((tree, key, index) => {
    const child = entryOf(tree, key) ?? blankAt(path.slice(0, index + 1)) ?? {};
    if (!isTree(child)) throw new UserError(`${path.join('.')} is no place in a configuration.`);
    tree[key] = child;
    return child;
  }, config);
}

function dropBlanks(tree: Tree, path: string[]): void {
  for (const [key, child] of Object.entries(tree)) {
    const place = [...path, key];
    if (isTree(child) && place.length < 3) dropBlanks(child, place);
    if (canonical(child) === canonical(blankAt(place))) delete tree[key];
  }
}

/** Throws a `UserError` when a value is neither what a change found nor what it wants. The result is not yet checked. */
export function applyChanges(config: RulesConfig, changes: Change[]): RulesConfig {
  const result = structuredClone(config);
  // Lists are indexed once, or a large import would search each of them for every item.
  const lists = new Map<unknown[], Map<string | undefined, unknown>>();
  for (const change of changes) {
    const { path, before, after } = structuredClone(change);
    const parent = parentOf(result, path);
    const key = path.at(-1) as string;
    const current = entryOf(parent, key);
    if (!isUnordered(path, current)) {
      checkUnchanged(current, change);
      parent[key] = after;
      if (after === undefined) delete parent[key];
      continue;
    }
    const items = lists.get(current) ?? new Map(current.map((item) => [identityOf(item), item]));
    lists.set(current, items);
    const id = identityOf(before ?? after);
    checkUnchanged(items.get(id), change);
    if (after === undefined) items.delete(id);
    else items.set(id, after);
  }
  for (const [list, items] of lists) {
    list.length = 0;
    for (const item of items.values()) list.push(item);
  }
  dropBlanks(result, []);
  return result;
}
