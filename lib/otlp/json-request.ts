import { isObject, jsonToWire } from './json-to-wire';
import {
  createRecordCounter,
  MAX_JSON_CONTAINERS,
  MAX_JSON_DEPTH,
  MAX_JSON_VALUES,
  OversizedRequest,
  UnreadableRequest,
} from './limits';
import { RECORD_TYPES, Resource, Scope } from './messages';
import type { Signal } from './types';
import type { Batch } from './wire-types';

export const JSON_KEYS = {
  traces: { groups: 'resourceSpans', scopes: 'scopeSpans', records: 'spans' },
  logs: { groups: 'resourceLogs', scopes: 'scopeLogs', records: 'logRecords' },
} as const;

/** Inside a string the closing quote would be escaped, so this matches real keys only. */
const UNSAFE_INTEGER = /((?:"intValue|UnixNano)"\s*:\s*)(-?\d{16,})(?=\s*[,}])/g;
const [QUOTE, COMMA, BRACE, BRACKET, END_BRACE, END_BRACKET] = Buffer.from('",{[}]');
/** A shorter text cannot hold too many values, and so takes no more memory than they may, however it nests them. */
const HARMLESS_LENGTH = Math.min(MAX_JSON_VALUES, 2 * MAX_JSON_CONTAINERS);

/** Most of a request is strings, so this loop is kept tight, with the codes of the quote and the backslash as literals. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  for (const { length } = json; at < length; at++) {
    const code = json.charCodeAt(at);
    if (code === 0x22) break;
    if (code === 0x5c) at++;
  }
  return at;
}

function refuseCostlyShape(json: string): void {
  if (json.length <= HARMLESS_LENGTH) return;
  let [values, containers, depth] = [0, 0, 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = endOfString(json, at);
    else if (code === COMMA) values++;
    else if (code === END_BRACE || code === END_BRACKET) depth--;
    else if (code === BRACE || code === BRACKET) {
      values++;
      containers++;
      if (++depth > MAX_JSON_DEPTH) throw new OversizedRequest(`JSON may be nested ${MAX_JSON_DEPTH} levels deep.`);
    }
    if (values > MAX_JSON_VALUES || containers > MAX_JSON_CONTAINERS) {
      throw new OversizedRequest(
        `A JSON request may hold ${MAX_JSON_VALUES} values, ${MAX_JSON_CONTAINERS} of them objects and lists. Send smaller batches.`,
      );
    }
  }
}

/** `JSON.parse` that keeps every digit of OTLP's 64-bit integers. */
export function parseOtlpJson(json: string): unknown {
  refuseCostlyShape(json);
  try {
    return JSON.parse(json.replace(UNSAFE_INTEGER, '$1"$2"'));
  } catch {
    throw new UnreadableRequest('The data is not valid JSON, or it is cut short.');
  }
}

function listAt(parent: unknown, key: string): unknown[] {
  const list = isObject(parent) ? (parent[key] ?? []) : undefined;
  if (!Array.isArray(list)) throw new UnreadableRequest(`Expected an object with a list named "${key}".`);
  return list;
}

export function splitJsonRequest(request: unknown, signal: Signal): Batch[] {
  const keys = JSON_KEYS[signal];
  const otherSignal = JSON_KEYS[signal === 'traces' ? 'logs' : 'traces'].groups;
  if (isObject(request) && !request[keys.groups] && request[otherSignal]) {
    throw new UnreadableRequest(`This endpoint takes "${keys.groups}", not "${otherSignal}".`);
  }
  const count = createRecordCounter();
  const encode = (type: typeof Resource, json: unknown): Buffer => {
    count();
    return jsonToWire(type, json);
  };
  return listAt(request, keys.groups).flatMap((group) => {
    const scopes = listAt(group, keys.scopes);
    const resource = encode(Resource, (group as Record<string, unknown>).resource ?? {});
    return scopes.map((scopeGroup) => ({
      records: listAt(scopeGroup, keys.records).map((record) => encode(RECORD_TYPES[signal], record)),
      scope: encode(Scope, (scopeGroup as Record<string, unknown>).scope ?? {}),
      resource,
    }));
  });
}
