import { randomBytes, randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Prisma } from '@/lib/db/generated/client';

export const MIN_PASSWORD_LENGTH = 8;

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('Enter an e-mail address.'));

export const nameSchema = (missing: string, max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, missing)
    .max(max, `Use at most ${max} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Leave out control characters.');

export const newUserSchema = z.object({
  name: nameSchema('Enter your name.', 200),
  email: emailSchema,
  password: z
    .string()
    .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
    .max(128, 'Use at most 128 characters.'),
});

export type NewUser = z.infer<typeof newUserSchema>;

export const newToken = (): string => randomBytes(24).toString('base64url');

/** The row in which better-auth looks for a user's password. */
export async function passwordAccount(userId: string, password: string): Promise<Prisma.AccountCreateWithoutUserInput> {
  // Imported here, so that a start which creates no user does not load it.
  const { hashPassword } = await import('better-auth/crypto');
  return { id: randomUUID(), providerId: 'credential', accountId: userId, password: await hashPassword(password) };
}

export async function userRow({ name, email, password }: NewUser): Promise<Prisma.UserCreateInput> {
  const id = randomUUID();
  return { id, name, email, accounts: { create: await passwordAccount(id, password) } };
}
