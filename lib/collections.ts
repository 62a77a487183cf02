export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Items whose key is undefined are left out. */
export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K | undefined): Map<K, [V, ...V[]]> {
  const groups = new Map<K, [V, ...V[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return groups;
}

export function mapValues<K, V, W>(map: Map<K, V>, change: (value: V) => W): Map<K, W> {
  const changed = new Map<K, W>();
  for (const [key, value] of map) changed.set(key, change(value));
  return changed;
}

/** Computes once for each object, and keeps the result for as long as the object lives. */
export function perObject<K extends object, V>(
  compute: (owner: K) => V,
  results = new WeakMap<K, V>(),
): (owner: K) => V {
  return (owner) => results.getOrInsertComputed(owner, compute);
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The index of the first item that passes, in a list where all later ones pass too; the length when none does. */
export function firstIndex<T>(items: T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function latest(dates: Date[]): Date {
  return new Date(dates.reduce((time, date) => Math.max(time, date.getTime()), 0));
}
