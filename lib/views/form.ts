import type { z } from 'zod';
import { UserError } from '@/lib/user-error';

export type FormResult<Data = undefined> =
  { ok: true; data: Data } | { ok: false; message?: string; fields?: Record<string, string> };

/** The body of a server action, once it has authorised: parses the form, then runs `handle`, which may throw a `UserError`. */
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
    if (error instanceof UserError) return { ok: false, message: error.message };
    throw error;
  }
}
