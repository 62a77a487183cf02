import { ZodError, type z } from 'zod';
import { UserError } from '@/lib/user-error';

export type FormResult<Data = undefined> =
  { ok: true; data: Data } | { ok: false; message?: string; fields?: Record<string, string> };

/** The body of a server action, once it has authorised: parses the form, then runs `handle`, which may throw a `UserError` or a `ZodError`. */
export async function handleForm<Input, Data>(
  form: FormData,
  schema: z.ZodType<Input>,
  handle: (input: Input) => Promise<Data>,
): Promise<FormResult<Data>> {
  try {
    return { ok: true, data: await handle(schema.parse(Object.fromEntries(form))) };
  } catch (error) {
    if (error instanceof UserError) return { ok: false, message: error.message };
    if (!(error instanceof ZodError)) throw error;
    // The fault of a list's item is shown at the list too, where the list is one field.
    const names = (path: PropertyKey[]): string[] =>
      [path, path.filter((key) => typeof key !== 'number')].map((keys) => keys.join('.'));
    const fields = Object.fromEntries(
      error.issues.flatMap(({ path, message }) => names(path).map((name) => [name, message])),
    );
    return { ok: false, message: fields[''], fields };
  }
}
