import { plural } from '@/components/ui/format';
import type { Enforcement } from '@/lib/tools/guards';
import type { FormResult } from '@/lib/views/form';

export type ToolAction = (form: FormData) => Promise<FormResult<void>>;

export function describeEnforcement({ enforcing, behind, observing }: Enforcement): string {
  const total = enforcing + behind + observing;
  if (total === 0) return 'No running instance of this agent has the guard, so nothing is blocked.';
  return [
    `${enforcing} of ${plural(total, 'running guard')} ${enforcing === 1 ? 'enforces' : 'enforce'} it.`,
    behind > 0 && `${behind} ${behind === 1 ? 'has' : 'have'} yet to fetch the last change.`,
    observing > 0 && `${observing} only ${observing === 1 ? 'observes' : 'observe'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
