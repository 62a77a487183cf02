import { printParseErrorCode, visit } from 'jsonc-parser';
import { parseOtlpJson } from '@/lib/otlp/json-request';
import { UnreadableRequest } from '@/lib/otlp/limits';
import { UserError } from '@/lib/user-error';
import { readLines, refuseOversized } from './lines';

export interface JsonDocument {
  value: unknown;
  /** `file:line`, for messages. */
  place: string;
}

function tryParse(json: string): unknown {
  try {
    return parseOtlpJson(json);
  } catch (error) {
    if (error instanceof UnreadableRequest) return undefined;
    throw error;
  }
}

function syntaxError(json: string, name: string, firstLine: number): UserError {
  let error = new UserError(`${name}:${firstLine}: not valid JSON.`);
  try {
    const onError = (code: number, _offset: number, _length: number, line: number, column: number): never => {
      const problem = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      error = new UserError(`${name}:${firstLine + line}: not valid JSON (${problem} at column ${column + 1}).`);
      throw error;
    };
    visit(json, { onError }, { disallowComments: true });
  } catch {
    // Thrown to stop at the first problem.
  }
  return error;
}

/** Reads JSON Lines, or one document that runs over several lines. */
export async function* readJsonDocuments(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<JsonDocument> {
  let number = 0;
  let isJsonLines = false;
  let whole: { text: string; firstLine: number } | undefined;
  for await (const line of readLines(chunks, name)) {
    number++;
    if (whole) {
      whole.text += `\n${line}`;
      refuseOversized(whole.text.length, name);
    } else if (line.trim()) {
      const value = tryParse(line.trim());
      if (value !== undefined) {
        isJsonLines = true;
        yield { value, place: `${name}:${number}` };
      } else if (!isJsonLines && /[,[{]$/.test(line.trimEnd())) {
        whole = { text: line, firstLine: number };
      } else throw syntaxError(line, name, number);
    }
  }
  if (!whole) return;
  const value = tryParse(whole.text);
  if (value === undefined) throw syntaxError(whole.text, name, whole.firstLine);
  yield { value, place: `${name}:${whole.firstLine}` };
}
