'use client';

import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { useUrlState } from '@/components/ui/use-url-state';
import type { FormResult } from '@/lib/views/form';

/** The id is posted, and only its digest goes into the URL. */
export function IdFilter({ digest }: { digest: (form: FormData) => Promise<FormResult<string | null>> }): ReactNode {
  const { values, set } = useUrlState(['id', 'cursor']);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!values.id) input.current?.form?.reset();
  }, [values.id]);
  return (
    <Form action={digest} onDone={(id) => set({ id, cursor: null })} className="relative w-56 max-sm:w-full">
      <Search className="pointer-events-none absolute top-2 left-2.5 text-faint" />
      <Input
        ref={input}
        name="id"
        autoComplete="off"
        aria-label="Session or user id"
        placeholder={values.id ? 'Filtered by an id' : 'Session or user id'}
        className="pl-8"
      />
    </Form>
  );
}
