import { useSyncExternalStore } from 'react';

/** A new object for each time of asking, so that asking again searches again. */
export interface Asked {
  text: string;
  match?: 'text';
}

/** In this tab's memory alone: a query is content, so it stays out of URLs, history and storage. */
const askedByProject = new Map<string, Asked | undefined>();
const listeners = new Set<() => void>();

export function ask(project: string, asked: Asked | undefined): void {
  askedByProject.set(project, asked);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useAsked(project: string): Asked | undefined {
  return useSyncExternalStore(
    subscribe,
    () => askedByProject.get(project),
    () => undefined,
  );
}
