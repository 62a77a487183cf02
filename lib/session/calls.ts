import { append, mapValues } from '@/lib/collections';
import { parseJson, writeJson } from '@/lib/dialects/reading/json';
import type { Part } from '@/lib/dialects/types';

/** The same for two copies of a call's arguments, whatever their spacing, escapes and key order. */
export function signatureOf(text: string | undefined): string {
  return writeJson(parseJson(text ?? '').value, { sortKeys: true });
}

/** Whether a copy's arguments may be a sender's stand-in for the real ones. */
export function lacksArguments({ text, cut }: Part): boolean {
  return !text || text === '{}' || cut === true;
}

export function idsAgree(a: Part, b: Part): boolean {
  return !a.callId || !b.callId || a.callId === b.callId;
}

/** Completes what is known of a call or a result from another copy of it. */
export function complete(known: Part, copy: Part): void {
  known.callId ??= copy.callId;
  known.failed ||= copy.failed;
  if (copy.tool && (!known.tool || (known.doubtful && !copy.doubtful))) {
    known.tool = copy.tool;
    known.doubtful = undefined;
  }
  if (copy.text === undefined) return;
  const isWeak = known.kind === 'tool_call' ? lacksArguments(known) : known.cut;
  const isBetter = known.cut && !copy.cut ? copy.text !== '{}' : copy.text.length > (known.text?.length ?? 0);
  if (known.text === undefined || (isWeak && isBetter)) {
    known.text = copy.text;
    known.cut = copy.cut;
  }
}

interface Queue<T> {
  items: T[];
  next: number;
}

/** Calls that await their results. Ids may be absent or repeat, so the latest group of parallel calls is tried first. */
export class OpenCalls<T extends { part: Part }> {
  private open = new Set<T>();
  private byId = new Map<string, T[]>();
  private group = new Map<string, Queue<T>>();
  private isGroupOver = false;
  /** How many calls of the latest group are open. */
  waiting = 0;

  add(call: T): void {
    if (this.isGroupOver) {
      this.group = new Map();
      this.waiting = 0;
      this.isGroupOver = false;
    }
    const { callId, tool } = call.part;
    this.open.add(call);
    this.waiting++;
    if (callId) append(this.byId, callId, call);
    for (const key of ['', `tool:${tool}`, `id:${callId}`]) {
      const queue = this.group.get(key);
      if (queue) queue.items.push(call);
      else this.group.set(key, { items: [call], next: 0 });
    }
  }

  /** The next call starts a new group. */
  endGroup(): void {
    this.isGroupOver = true;
  }

  /** Takes the call that a result answers: by id, then by tool, then in order. */
  take({ callId, tool }: Part): T | undefined {
    this.isGroupOver = true;
    const earlier = callId ? this.byId.get(callId) : undefined;
    if (!earlier) return (tool ? this.takeFromGroup(`tool:${tool}`) : undefined) ?? this.takeFromGroup('');
    const inGroup = this.takeFromGroup(`id:${callId}`);
    if (inGroup) return inGroup;
    for (let call = earlier.pop(); call; call = earlier.pop()) if (this.open.delete(call)) return call;
    return undefined;
  }

  /** For a call whose result was found by other means. */
  close(call: T): void {
    if (this.open.delete(call) && this.waiting > 0) this.waiting--;
  }

  copy(twinOf: (call: T) => T): OpenCalls<T> {
    const copy = new OpenCalls<T>();
    copy.open = new Set([...this.open].map(twinOf));
    copy.byId = mapValues(this.byId, (calls) => calls.map(twinOf));
    copy.group = mapValues(this.group, ({ items, next }) => ({ items: items.map(twinOf), next }));
    copy.isGroupOver = this.isGroupOver;
    copy.waiting = this.waiting;
    return copy;
  }

  private takeFromGroup(key: string): T | undefined {
    const queue = this.group.get(key);
    while (queue && queue.next < queue.items.length) {
      const call = queue.items[queue.next++] as T;
      if (!this.open.has(call)) continue;
      this.close(call);
      return call;
    }
    return undefined;
  }
}
