import type { z } from 'zod';

export type FormResult<Data = undefined> =
  { ok: true; data: Data } | { ok: false; message?: string; fields?: Record<string, string> };

/** Throw it from a form's handler to show the user a sentence. */
export class FormError extends Error {}

/** The body of a server action, once it has authorised: parses the form, then runs `handle`. */
export async function handleForm<Input, Data>(
  form: FormData,
  schema: z.ZodType<Input>,
  handle: (input: Input) => Promise<Data>,
): Promise<FormResult<Data>> {
  const parsed = schema.safeParse(Object.fromEntries(form));
  if (!parsed.success) {
    const fields = Object.fromEntries(parsed.error.issues.map((issue) => [issue.path.join('.'), issue.message]));
    return { ok: false, message: fields[''], fields };
  }
  try {
    return { ok: true, data: await handle(parsed.data) };
  } catch (error) {
    if (error instanceof FormError) return { ok: false, message: error.message };
    throw error;
  }
}
