// Slots are read at random, so they are kept small enough to stay in the processor's cache.
const SLOT = 2;
const [KEY, NEWEST] = [0, 1];
const ENTRY = 5;
const [ITEM, OLDER, ENTRY_KEY, OLDEST_ITEM, SIZE] = [0, 1, 2, 3, 4];

/** The entries from `from` up to `to`, in the order of adding. */
export interface EntryRange {
  from: number;
  to: number;
}

/** Lists of integers by integer key, in two flat arrays: a million entries cost the collector nothing. */
export class Chains {
  /** The number of the next entry. Entry 0 means none. */
  count = 1;
  private slots = new Int32Array(2048 * SLOT);
  private entries = new Int32Array(1024 * ENTRY);
  private keyCount = 0;

  reserve(count: number): void {
    if ((this.count + count) * ENTRY <= this.entries.length) return;
    const wider = new Int32Array((this.count * 2 + count) * ENTRY);
    wider.set(this.entries);
    this.entries = wider;
    if (count > this.slots.length) this.rehash(2 ** Math.ceil(Math.log2(count)));
  }

  add(key: number, item: number): void {
    this.reserve(1);
    const { slots, entries } = this;
    const slot = slotOf(slots, key);
    const entry = this.count++;
    entries[entry * ENTRY + ITEM] = item;
    const older = slots[slot + NEWEST] as number;
    entries[entry * ENTRY + OLDER] = older;
    entries[entry * ENTRY + ENTRY_KEY] = key;
    entries[entry * ENTRY + OLDEST_ITEM] = older === 0 ? item : (entries[older * ENTRY + OLDEST_ITEM] as number);
    entries[entry * ENTRY + SIZE] = (entries[older * ENTRY + SIZE] as number) + 1;
    slots[slot + NEWEST] = entry;
    if (older !== 0) return;
    slots[slot + KEY] = key;
    if (++this.keyCount * SLOT * 1.5 > slots.length) this.rehash(slots.length * 2);
  }

  size(key: number): number {
    return this.entries[(this.slots[slotOf(this.slots, key) + NEWEST] as number) * ENTRY + SIZE] as number;
  }

  /**
   * The newest items of a key that were added before an entry, and then its oldest, which is the likeliest origin.
   * The cap keeps repetitive text linear.
   */
  recent(key: number, before: number, cap: number): number[] {
    const { slots, entries } = this;
    const slot = slotOf(slots, key);
    const items: number[] = [];
    let entry = slots[slot + NEWEST] as number;
    for (; entry !== 0 && items.length < cap; entry = entries[entry * ENTRY + OLDER] as number) {
      if (entry < before) items.push(entries[entry * ENTRY + ITEM] as number);
    }
    if (entry !== 0) items.push(entries[entry * ENTRY + OLDEST_ITEM] as number);
    return items;
  }

  /** The items of a key within a short range of entries. */
  within(key: number, { from, to }: EntryRange): number[] {
    const items: number[] = [];
    for (let entry = from; entry < to; entry++) {
      if (this.entries[entry * ENTRY + ENTRY_KEY] === key) items.push(this.entries[entry * ENTRY + ITEM] as number);
    }
    return items;
  }

  /** Takes back the entries from this one on. */
  truncate(count: number): void {
    const { slots, entries, keyCount } = this;
    for (; this.count > count; this.count--) {
      const at = (this.count - 1) * ENTRY;
      // A key stays in its slot, with -1 for no entry, since freeing it now would hide the keys behind it.
      slots[slotOf(slots, entries[at + ENTRY_KEY] as number) + NEWEST] = entries[at + OLDER] || -1;
      if (entries[at + OLDER] === 0) this.keyCount--;
    }
    if (this.keyCount < keyCount) this.rehash(slots.length);
  }

  private rehash(length: number): void {
    const old = this.slots;
    const slots = new Int32Array(length);
    for (let from = 0; from < old.length; from += SLOT) {
      if ((old[from + NEWEST] as number) <= 0) continue;
      const to = slotOf(slots, old[from + KEY] as number);
      for (let part = 0; part < SLOT; part++) slots[to + part] = old[from + part] as number;
    }
    this.slots = slots;
  }
}

/** The key's slot, or the free one where it belongs. */
function slotOf(slots: Int32Array, key: number): number {
  const mask = slots.length - 1;
  const spread = Math.imul(key, 0x9e3779b1);
  let slot = ((spread ^ (spread >>> 15)) * SLOT) & mask;
  while (slots[slot + NEWEST] !== 0 && slots[slot + KEY] !== key) slot = (slot + SLOT) & mask;
  return slot;
}
