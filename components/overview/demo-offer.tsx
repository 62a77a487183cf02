import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Form, Submit } from '@/components/ui/form';

export function DemoOffer({ load }: { load: () => Promise<never> }): ReactNode {
  return (
    <Form action={load} className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border bg-inset px-4 py-3">
      <div className="min-w-60 flex-1">
        <h2 className="font-semibold">Look around first</h2>
        <p className="mt-0.5 text-muted">
          A week of traffic from three agents, with seven things gone wrong, in a project of its own.
        </p>
      </div>
      <Submit variant="secondary">
        <FlaskConical />
        Load demo
      </Submit>
    </Form>
  );
}
