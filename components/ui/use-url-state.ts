import { parseAsString, useQueryStates } from 'nuqs';
import { useTransition } from 'react';

interface UrlState<Key extends string> {
  values: Record<Key, string | null>;
  /** `null` removes a parameter. */
  set: (changes: Partial<Record<Key, string | null>>) => void;
  /** True until the server has rendered the new URL. */
  pending: boolean;
}

/** Query parameters that the server's page reads: a change renders it again. */
export function useUrlState<Key extends string>(
  keys: readonly Key[],
  history: 'push' | 'replace' = 'push',
): UrlState<Key> {
  const [pending, startTransition] = useTransition();
  const parsers = Object.fromEntries(keys.map((key) => [key, parseAsString]));
  const [values, setValues] = useQueryStates(parsers, { shallow: false, history, startTransition });
  return {
    values: values as Record<Key, string | null>,
    set: (changes) => void setValues(changes as Record<string, string | null>),
    pending,
  };
}
