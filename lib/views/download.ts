import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';

const TYPES: Record<string, string> = {
  csv: 'text/csv; charset=utf-8',
  json: 'application/json',
  jsonl: 'application/jsonl',
  md: 'text/markdown; charset=utf-8',
  yaml: 'application/yaml',
};

/** A spreadsheet that expects semicolons ignores our quotes, and starts a cell after each of these. */
const INNER_FORMULA = /(?<=[\r\n;])(?=[=+@-])/g;

/** A cell that a spreadsheet would run as a formula stays text. Excel needs the BOM to read UTF-8. */
export function csvOf(rows: unknown[][], { bom = false }: { bom?: boolean } = {}): string {
  const cast = { string: (text: string) => text.replace(INNER_FORMULA, "'") };
  return stringify(rows, { bom, cast, escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\r\n]/ });
}

/** The name is ours, never recorded text. Its extension picks the type. */
export function download(name: string, body: string | AsyncIterable<string>): Response {
  const content = Readable.toWeb(Readable.from(body, { objectMode: false })) as ReadableStream;
  return new Response(content, {
    headers: {
      'content-type': TYPES[name.slice(name.lastIndexOf('.') + 1)] ?? 'application/octet-stream',
      'content-disposition': `attachment; filename="${name}"`,
      'x-content-type-options': 'nosniff',
    },
  });
}
