import { MapPinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/states';

export default function NotFound(): ReactNode {
  return (
    <div className="flex h-dvh max-h-full">
      <EmptyState icon={MapPinOff} title="Nothing here" action={<ButtonLink href="/">Go to the overview</ButtonLink>}>
        This page does not exist, or your role does not allow you to see it.
      </EmptyState>
    </div>
  );
}
