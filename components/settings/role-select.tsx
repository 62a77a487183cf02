'use client';

import { type ReactNode, useOptimistic, useTransition } from 'react';
import { ROLE_OPTIONS } from '@/components/access/roles';
import { Select } from '@/components/ui/select';
import { useToast } from '@/components/ui/toast';
import type { MemberListing } from '@/lib/access/members';
import type { FormResult } from '@/lib/views/form';

interface RoleSelectProps {
  member: Pick<MemberListing, 'id' | 'email' | 'role'>;
  change: (form: FormData) => Promise<FormResult<void>>;
}

export function RoleSelect({ member: { id, email, role }, change }: RoleSelectProps): ReactNode {
  const [shown, show] = useOptimistic<string>(role);
  const [, startTransition] = useTransition();
  const toast = useToast();

  async function choose(next: string): Promise<void> {
    show(next);
    const form = new FormData();
    form.set('id', id);
    form.set('role', next);
    const result = await change(form);
    toast(result.ok ? 'Role changed' : (result.message ?? 'The role was not changed.'), { failed: !result.ok });
  }

  return (
    <div className="w-28 shrink-0">
      <Select
        aria-label={`Role of ${email}`}
        className="w-full"
        options={ROLE_OPTIONS}
        value={shown}
        onValueChange={(next) => startTransition(() => choose(next))}
      />
    </div>
  );
}
