import { emailSchema } from '@/lib/access/credentials';
import { recoverAccount } from '@/lib/access/recover';
import { UserError } from '@/lib/user-error';
import { asOperator } from '@/server/operator';
import { print } from './terminal';

export async function run(address: string, { adminOf }: { adminOf?: string }): Promise<number> {
  const email = emailSchema.safeParse(address).data;
  if (!email) throw new UserError(`"${address}" is not an e-mail address.`);
  const password = await asOperator(({ actor }) => recoverAccount(actor, email, adminOf));
  console.error(
    `${email} is signed out everywhere and has no second factor. Sign in with this password, then change it:`,
  );
  await print(password);
  return 0;
}
