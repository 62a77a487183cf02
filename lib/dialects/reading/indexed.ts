import { LRUCache } from 'lru-cache';
import type { Fields } from './values';

interface IndexedKey {
  list: string;
  index: string;
  rest: string;
}

const INDEX = /\.(\d+)\./;
const MAX_KEY_LENGTH = 200;

/** The same few keys come on every span. */
const splitKeys = new LRUCache<string, IndexedKey | false>({ max: 20_000 });

function splitKey(key: string): IndexedKey | false {
  let split = splitKeys.peek(key);
  if (split === undefined) {
    const found = INDEX.exec(key);
    split = found !== null && {
      list: key.slice(0, found.index),
      index: found[1] as string,
      rest: key.slice(found.index + found[0].length),
    };
    if (key.length <= MAX_KEY_LENGTH) splitKeys.set(key, split);
  }
  return split;
}

/** Compares as numbers of any size. */
function byIndex([a]: [string, Fields], [b]: [string, Fields]): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

/** Gathers keys such as `list.3.rest`. Returns a function that gives one list's items in the order of their indexes. */
export function indexedLists(fields: Fields): (list: string) => Fields[] {
  const lists = new Map<string, Map<string, Fields>>();
  for (const key of Object.keys(fields)) {
    const split = splitKey(key);
    if (!split || split.rest === '__proto__') continue;
    let items = lists.get(split.list);
    if (!items) {
      items = new Map();
      lists.set(split.list, items);
    }
    const item = items.get(split.index) ?? {};
    item[split.rest] = fields[key];
    items.set(split.index, item);
  }
  return (list) => {
    const items = lists.get(list);
    return items ? [...items].sort(byIndex).map(([, item]) => item) : [];
  };
}
