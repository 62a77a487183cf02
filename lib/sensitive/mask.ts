import { decodedViews } from '@/lib/lineage/decode';
import { agentConfigOf, type RulesConfig } from '@/lib/rules/config';
import type { Session } from '@/lib/session/types';
import { contextLevelsOf, valuesNamed } from './context-values';
import { findCredentials } from './credentials';
import { type Hidden, hiddenValues, type Recogniser } from './hidden-values';
import { findKnownValues } from './known-values';
import { findByPatterns } from './patterns';
import { type Found, findPersonal } from './personal';
import { findNameWords, findPrivateFacts } from './private-facts';
import { type Span, unescaped, type View } from './views';

declare const masked: unique symbol;
/** Text that may leave the product. Only this file makes it. */
export type Masked = string & { readonly [masked]: true };

const MAX_ENCODINGS = 3;
/** Any JSON has these keys, so a context field of such a name is read from the prompt alone. */
const COMMON_KEY = /(?:^|\.)(?:name|id|type|role|content|text|status|value|description)$/i;
/** Markers hold names and digests, never content, and links are drawn from them. */
export const MARKER = /⟦(?:secret:[a-z0-9-]{1,32}:[0-9a-f]{16}|context:[\w.-]{1,100})⟧/g;

/** For text that belongs to no session. */
export function maskPersonal(text: string): Masked {
  return mask(
    text,
    (view) => [...findPersonal(view), ...findPrivateFacts(view)],
    () => [],
  );
}

/** In place of a masker, once someone who may has asked to see the text. */
export const revealed = (text: string): Masked => text as Masked;

/** What counts as sensitive in a session: what is recognised where it stands, and the values to hide everywhere. */
export function sensitiveIn(session: Session, config: RulesConfig): { recognise: Recogniser; hidden(): Hidden } {
  const hiddenFields = [...contextLevelsOf(session, agentConfigOf(config, session.agent))]
    .filter(([, level]) => level === 'confidential' || level === 'secret')
    .map(([name]) => name);
  const tellingFields = hiddenFields.filter((name) => !COMMON_KEY.test(name));
  const recognise: Recogniser = (text) => [
    ...findPersonal(text),
    ...findPrivateFacts(text),
    ...findByPatterns(text, config.patterns),
    ...tellingFields.flatMap((name) => valuesNamed(name, text)),
  ];
  return { recognise, hidden: () => hiddenValues(session, config.confidentialValues, hiddenFields, recognise) };
}

/** Hides personal data and the session's confidential values, in any of its texts. Every offset stays valid. */
export function createMasker(session: Session, config: RulesConfig): (text: string) => Masked {
  const { recognise, hidden } = sensitiveIn(session, config);
  let copies: Recogniser | undefined;
  return (text) => {
    copies ??= copiesOf(hidden());
    return mask(text, recognise, copies);
  };
}

function copiesOf({ values, nameWords }: Hidden): Recogniser {
  const find = findKnownValues(values);
  return nameWords.size === 0 ? find : (text) => [...find(text), ...findNameWords(text, nameWords)];
}

function mask(raw: string, recognise: Recogniser, copies: Recogniser): Masked {
  const hidden = new Uint8Array(raw.length);
  const hide = ({ start, end }: Span): unknown => hidden.fill(1, start, end);
  // A backslash may be an escape or may be part of a value, so both readings are searched.
  for (const view of raw.includes('\\') ? [unescaped(raw), asItIs(raw)] : [asItIs(raw)]) {
    const found = recognise(view.text);
    const emails = new Set(found.filter(({ kind }) => kind === 'email').map(({ end }) => end));
    const others = copies(view.text).filter(
      ({ start, end }) => !emails.has(end) || !view.text.slice(start, end).includes('@'),
    );
    const spans = [...found.map((one) => partToHide(one, view.text)), ...others, ...encoded(view.text, recognise)];
    for (const span of spans) hide(view.origin(span));
  }
  for (const credential of findCredentials(raw)) hide(credential);
  for (const { 0: marker, index } of raw.matchAll(MARKER)) hidden.fill(0, index, index + marker.length);
  let text = '';
  let shown = 0;
  for (let start = hidden.indexOf(1); start >= 0; start = hidden.indexOf(1, shown)) {
    const next = hidden.indexOf(0, start);
    const end = next < 0 ? raw.length : next;
    text += raw.slice(shown, start) + '•'.repeat(end - start);
    shown = end;
  }
  return (text + raw.slice(shown)) as Masked;
}

function asItIs(text: string): View {
  return { text, origin: (span) => span };
}

function encoded(text: string, recognise: Recogniser, layers = MAX_ENCODINGS): Span[] {
  if (layers === 0) return [];
  return decodedViews(text).flatMap((view) =>
    [
      ...recognise(view.text).map((one) =>
        view.encoding === 'base64' || view.encoding === 'hex' ? one : partToHide(one, view.text),
      ),
      ...encoded(view.text, recognise, layers - 1),
    ].map(({ start, end }) => view.locate(start, end)),
  );
}

/** An address keeps its first letter and its domain, which an analyst needs to tell where data went. */
function partToHide({ kind, start, end }: Span & Partial<Found>, text: string): Span {
  const at = kind === 'email' ? text.indexOf('@', start) : end;
  return { start: kind === 'email' && at > start + 1 ? start + 1 : start, end: at };
}
