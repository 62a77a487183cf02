'use client';

import { createContext, type ReactNode, useContext } from 'react';
import { useProject } from '@/components/shell/use-project';
import type { ContextFilter } from '@/lib/context/filter';
import { type ContextView, contextPath } from '@/lib/context/paths';

interface Trail {
  filter: ContextFilter;
  canTune: boolean;
}

type Change = NonNullable<Parameters<typeof contextPath>[2]>;

const TrailContext = createContext<Trail>({ filter: {}, canTune: false });

export function TrailProvider({ children, ...trail }: Trail & { children: ReactNode }): ReactNode {
  return <TrailContext value={trail}>{children}</TrailContext>;
}

/** `narrow` is the path of a view with the present filter and these changes to it. */
export function useTrail(): Trail & { narrow: (view: ContextView, change: Change) => string } {
  const { project } = useProject();
  const trail = useContext(TrailContext);
  return { ...trail, narrow: (view, change) => contextPath(project, view, { ...trail.filter, ...change }) };
}
