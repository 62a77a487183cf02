import { encodedRuns, MIN_ENCODED_RUN } from './encoded-runs';
import { KEY_START, MAX_KEY_LEAD, MIN_KEY_RUN } from './key-formats';
import { CHINESE_LABELS, LABEL_HINT } from './labelled-secrets';
import { percentDecoded, unescaped } from './views';

/** How many encodings may be stacked on a credential. */
export const MAX_LAYERS = 2;
export const PERCENT_ESCAPE = /%[2-7][0-9a-fA-F]/;

const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/\\-]/.test(String.fromCharCode(code))));
/** Any other escape ends a key, and what stands on either side of it reads the same without unescaping. */
const ESCAPE_INSIDE = /\\[/u]/;
const CHINESE_FORMS = CHINESE_LABELS.flatMap((label) => [label, Buffer.from(label).toString('latin1')]);
const ESCAPED_CHINESE = /\\u(?:5bc6|53e3|79d8|4ee4)/i;

/** Never false for a text in which `redactCredentials` would find something, whatever bytes stand around it. */
export function mayHoldCredential(text: string, layers = MAX_LAYERS): boolean {
  if (hasLabel(text) || someLongRun(text, (run) => runMayHoldCredential(run, layers))) return true;
  return layers > 0 && hasPercentEscape(text) && mayHoldCredential(percentDecoded(text).text, layers - 1);
}

/** In protobuf most spans have a `%` as some length, and jumping between them is ten times quicker than the pattern. */
function hasPercentEscape(text: string): boolean {
  for (let at = text.indexOf('%'); at >= 0; at = text.indexOf('%', at + 1)) {
    if (PERCENT_ESCAPE.test(text.slice(at, at + 3))) return true;
  }
  return false;
}

function hasLabel(text: string): boolean {
  return (
    LABEL_HINT.test(text) ||
    (text.includes('@') && /:(?:\\*\/){2}[^\s/@]{1,800}@/.test(text)) ||
    CHINESE_FORMS.some((label) => text.includes(label)) ||
    (text.includes('\\u') && ESCAPED_CHINESE.test(text))
  );
}

/** Most long runs are ids of 32 hex digits or fewer, and their length alone rules them out. */
function mayBeEncoded(run: string): boolean {
  return run.length >= MIN_ENCODED_RUN && (/[A-Z]/.test(run) || (run.length >= 36 && /[0-9a-f]{36}/.test(run)));
}

function runMayHoldCredential(run: string, layers: number): boolean {
  if (KEY_START.test(run)) return true;
  if (ESCAPE_INSIDE.test(run) && mayHoldCredential(unescaped(run).text.replaceAll('\\', ' '), layers)) return true;
  if (layers === 0 || !mayBeEncoded(run)) return false;
  return encodedRuns(run).some((view) => mayHoldCredential(view.text, layers - 1));
}

/** Reads backwards from where a run would have to end, so prose is passed over with most of it unread. */
function someLongRun(text: string, test: (run: string) => boolean): boolean {
  const inRun = (index: number): boolean => {
    const code = text.charCodeAt(index);
    return code < 128 && IN_RUN[code] === 1;
  };
  let start = 0;
  let known = 0;
  while (start + MIN_KEY_RUN <= text.length) {
    let end = start + MIN_KEY_RUN;
    let index = end - 1;
    while (index >= known && inRun(index)) index--;
    if (index >= known) {
      start = index + 1;
      known = end;
      continue;
    }
    while (end < text.length && inRun(end)) end++;
    if (test(text.slice(Math.max(0, start - MAX_KEY_LEAD), end))) return true;
    start = known = end + 1;
  }
  return false;
}
