import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { AuthFrame } from '@/components/access/auth-frame';
import { LoginForm } from '@/components/access/login-form';
import { currentUser } from '@/lib/access/page-access';
import type { PageProps } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Sign in' };

/** Only a project's page, so that a crafted link cannot send the user to another site. */
const nextSchema = z
  .string()
  .regex(/^\/p\/[\w/?&=%@*+.~-]+$/)
  .refine((path) => !path.includes('//'))
  .catch('/');

export default async function LoginPage({ searchParams }: PageProps): Promise<ReactNode> {
  if (await currentUser()) redirect(nextSchema.parse((await searchParams).next));
  return (
    <AuthFrame
      title="Sign in to Headwater"
      description="First time? Open the setup link that the server printed when it started."
    >
      <LoginForm />
    </AuthFrame>
  );
}
