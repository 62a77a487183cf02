import { encodedRuns } from './encoded-runs';
import { KEY, KEY_KINDS } from './key-formats';
import { type Credential, labelledSecrets } from './labelled-secrets';
import { MAX_LAYERS, mayHoldCredential, PERCENT_ESCAPE } from './prefilter';
import { percentDecoded, unescaped, type View, withoutOverlaps } from './views';

export const SECRET_MARKER = /⟦secret:([a-z0-9-]{1,32}):([0-9a-f]{16})⟧/g;

/** The credentials of a text, plain, escaped or encoded, in text order. */
export function findCredentials(raw: string, layers = MAX_LAYERS): Credential[] {
  if (!mayHoldCredential(raw, layers)) return [];
  const view = unescaped(raw);
  // A marker reads like a label with a value, and must be left as it is.
  const text = view.text.replace(SECRET_MARKER, (marker) => '\0'.repeat(marker.length));
  const widthAt = (index: number): number => {
    const { start, end } = view.origin({ start: index, end: index + 1 });
    return end - start;
  };
  const encoded = layers === 0 ? [] : encodedViews(text);
  const found = [
    ...keys(text),
    ...encoded.flatMap((inner) =>
      findCredentials(inner.text, layers - 1).map((one) => ({ ...one, ...inner.origin(one) })),
    ),
    ...labelledSecrets(text, widthAt).map((one) => ({ ...one, secret: percentDecoded(one.secret).text })),
  ];
  return withoutOverlaps(found).map((one) => ({ ...one, ...view.origin(one) }));
}

function encodedViews(text: string): View[] {
  return PERCENT_ESCAPE.test(text) ? [percentDecoded(text), ...encodedRuns(text)] : encodedRuns(text);
}

function keys(text: string): Credential[] {
  return [...text.matchAll(KEY)]
    .filter(([key]) => !/x{16}$/i.test(key))
    .map((match) => ({
      kind: KEY_KINDS[match.indexOf(match[0], 1) - 1] as string,
      secret: match[0],
      start: match.index,
      end: match.index + match[0].length,
    }));
}
