// Left to Node: Turbopack cannot bundle pino, and would link it through a symlink that `npm pack` drops.
const { default: pino } = await import(/* turbopackIgnore: true */ 'pino');

/** An error's message may quote recorded text, so it is cut where a quotation could begin. */
function withoutContent(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, routine } = error as { code?: string; routine?: string };
  // Postgres is only ever sent names and ciphertext.
  const message = routine ? error.message : error.message.split(/["'`/]/, 1)[0]?.trim();
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length);
  return { type: error.name, code, message, frames: frames?.trim().split(/\n\s*/) };
}

/** JSON lines on standard error. Pass an error as `err`, and never log content. */
export const log = pino(
  {
    base: undefined,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: withoutContent },
    timestamp: pino.stdTimeFunctions.isoTime,
  },
  pino.destination({ dest: 2, sync: true }),
);
