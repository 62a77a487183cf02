import type { View } from './views';

/** Shorter base64 holds under 18 bytes, too few for a key or for a label with its value. */
export const MIN_ENCODED_RUN = 24;
const BASE64_RUN = /[\w+/-]{24}[\w+/-]*={0,2}/g;
const HEX_RUN = /[0-9a-fA-F]{36}[0-9a-fA-F]*/g;
const READABLE = /[ -~]{12}/;

const MEDIA_LENGTH = 8192;

/** Images and audio make most long runs, and a sample shows it without decoding them whole. */
function isMedia(run: string, shift: number, encoding: BufferEncoding): boolean {
  if (run.length < MEDIA_LENGTH) return false;
  const from = shift + 4 * Math.floor(run.length / 8);
  const sample = Buffer.from(run.slice(from, from + 400), encoding);
  return sample.filter((byte) => byte < 9 || byte > 0xf4).length > sample.length / 50;
}

/**
 * The base64 and hex runs of a text that hold some ASCII, decoded at every alignment: what touches a run, such as a
 * URL's path or a length byte, shifts it.
 */
export function encodedRuns(text: string): View[] {
  const views: View[] = [];
  const add = (run: RegExpExecArray, encoding: 'base64' | 'hex', chars: number, bytes: number): void => {
    for (let shift = 0; shift < chars; shift++) {
      if (isMedia(run[0], shift, encoding)) continue;
      const decoded = Buffer.from(run[0].slice(shift), encoding).toString('latin1');
      if (!READABLE.test(decoded)) continue;
      // Whole groups, so that what is left on either side still decodes.
      const offset = (groups: number): number => run.index + Math.min(run[0].length, shift + groups * chars);
      views.push({
        text: decoded,
        origin: ({ start, end }) => ({ start: offset(Math.floor(start / bytes)), end: offset(Math.ceil(end / bytes)) }),
      });
    }
  };
  for (const run of text.matchAll(BASE64_RUN)) if (/[A-Z]/.test(run[0])) add(run, 'base64', 4, 3);
  for (const run of text.matchAll(HEX_RUN)) add(run, 'hex', 2, 1);
  return views;
}
