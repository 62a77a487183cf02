'use client';

import { Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Input } from './input';
import { type Option, Select } from './select';
import { useUrlState } from './use-url-state';

const ANY = '*';

/** `params` names the filters inside, for the button that clears them. */
export function FilterBar({ params, children }: { params: string[]; children: ReactNode }): ReactNode {
  const { values, set } = useUrlState([...params, 'cursor']);
  return (
    <search className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 sm:px-6">
      {children}
      {params.some((param) => values[param]) && (
        <Button
          variant="ghost"
          onClick={() => set(Object.fromEntries([...params, 'cursor'].map((param) => [param, null])))}
        >
          <X />
          Clear
        </Button>
      )}
    </search>
  );
}

interface SelectFilterProps {
  param: string;
  label: string;
  options: readonly Option[];
  /** What an absent parameter means. */
  anyLabel?: string;
}

export function SelectFilter({ param, label, options, anyLabel = 'Any' }: SelectFilterProps): ReactNode {
  const { values, set, pending } = useUrlState([param, 'cursor']);
  const value = values[param] || ANY;
  const unlisted = value === ANY || options.some((option) => option.value === value) ? [] : [{ value, label: value }];
  return (
    <div data-pending={pending || undefined}>
      <Select
        aria-label={label}
        prefix={label}
        className="max-w-64"
        options={[{ value: ANY, label: anyLabel }, ...options, ...unlisted]}
        value={value}
        onValueChange={(next) => set({ [param]: next === ANY ? null : next, cursor: null })}
      />
    </div>
  );
}

/** For names only: what is typed here ends up in the URL, so never use it for content. */
export function TextFilter({ param, label }: { param: string; label: string }): ReactNode {
  const { values, set, pending } = useUrlState([param, 'cursor'], 'replace');
  return (
    <div data-pending={pending || undefined} className="relative w-56">
      <Search className="pointer-events-none absolute top-2 left-2.5 text-faint" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        className="pl-8"
        value={values[param] ?? ''}
        onChange={(event) => set({ [param]: event.target.value || null, cursor: null })}
      />
    </div>
  );
}
