import { randomBytes, randomUUID } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { db } from '@/lib/db/client';
import { UserError } from '@/lib/user-error';
import { hashToken } from './key-access';

export const MIN_PASSWORD_LENGTH = 8;

export const newUserSchema = z.object({
  name: z.string().trim().min(1, 'Enter your name.').max(200),
  email: z.string().trim().toLowerCase().pipe(z.email('Enter an e-mail address.')),
  password: z
    .string()
    .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
    .max(128, 'Use at most 128 characters.'),
});

export type NewUser = z.infer<typeof newUserSchema>;

/** Replaces any earlier token. Returns nothing once there is a user. */
export async function issueSetupToken(): Promise<string | undefined> {
  if (await db().user.findFirst({ select: { id: true } })) return undefined;
  const token = randomBytes(24).toString('base64url');
  await db().instance.updateMany({ data: { setupTokenHash: hashToken(token) } });
  return token;
}

export async function isSetupToken(token: string): Promise<boolean> {
  return (await db().instance.count({ where: { setupTokenHash: hashToken(token) } })) > 0;
}

/** Spends the token. */
export async function createFirstAdmin(token: string, { name, email, password }: NewUser): Promise<void> {
  const spent = new UserError('This setup link has been used or replaced. Restart the server for a new one.');
  if (!(await isSetupToken(token))) throw spent;
  const id = randomUUID();
  const account = { id: randomUUID(), providerId: 'credential', accountId: id, password: await hashPassword(password) };
  await db().$transaction(async (tx) => {
    const { count } = await tx.instance.updateMany({
      where: { setupTokenHash: hashToken(token) },
      data: { setupTokenHash: null },
    });
    if (count === 0 || (await tx.user.count()) > 0) throw spent;
    const projects = await tx.project.findMany({ select: { id: true } });
    const memberships = projects.map((project) => ({ projectId: project.id, role: 'admin' as const }));
    await tx.user.create({
      data: { id, name, email, accounts: { create: account }, memberships: { create: memberships } },
    });
  });
}
