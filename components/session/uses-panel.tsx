'use client';

import { RouteOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import type { UsesView } from '@/lib/views/session/uses';
import { Quote } from './lineage-panel';
import { PlaceCard } from './place-card';
import { MatchBadge, roleTone } from './roles';
import { useSession } from './session-context';
import { SidePanel } from './side-panel';

export function UsesPanel({ view: { selected, items, total, nextCursor } }: { view: UsesView }): ReactNode {
  const { select, change, pending } = useSession();
  return (
    <SidePanel title="Where it went" pending={pending} onClose={() => select(undefined)}>
      <Quote place={selected} />
      {total === 0 ? (
        <EmptyState icon={RouteOff} title="Not found in any reply or argument">
          Nothing that the model wrote later in this session matches it.
        </EmptyState>
      ) : (
        <Section title="Uses" aside={<span className="text-faint">{plural(total, 'place')}</span>}>
          <ol className="flex flex-col gap-2">
            {items.map((use) => {
              const { step, path, start, end } = use;
              return (
                <li key={`${step} ${path} ${start}`}>
                  <PlaceCard
                    place={use}
                    tone={roleTone(selected.role)}
                    className="hover:border-line-strong"
                    wrapName={(name) => (
                      <button
                        type="button"
                        className="block text-left after:absolute after:inset-0"
                        onClick={() => select({ step, path, start, end })}
                      >
                        {name}
                      </button>
                    )}
                  >
                    <span className="text-faint text-xs">Turn {use.turn}</span>
                    <MatchBadge match={use.match} />
                  </PlaceCard>
                  {!use.likeliest && (
                    <p className="mt-1 px-3 text-faint text-xs">
                      Another source holds this too, and is the likelier origin.
                    </p>
                  )}
                </li>
              );
            })}
          </ol>
          {nextCursor && <Button onClick={() => change({ cursor: nextCursor })}>Later uses</Button>}
        </Section>
      )}
    </SidePanel>
  );
}
