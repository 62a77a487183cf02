import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/input';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState, Notice } from '@/components/ui/states';
import { HitRow } from './hit-row';
import { Status } from './status';
import { Summary } from './summary';
import { type List, type Request, useSearch } from './use-search';

export interface Abilities {
  canReveal: boolean;
  canTriage: boolean;
}

const LISTS: Record<List, { title: string; description: string }> = {
  sent: { title: 'Sent it out', description: "A reply or a tool's argument holds it." },
  seen: { title: 'Only saw it', description: 'No reply or argument holds it.' },
};

interface ResultsProps extends Abilities {
  request: Request;
  onScan: () => void;
}

export function Results({ request, onScan, canReveal, canTriage }: ResultsProps): ReactNode {
  const { project } = useProject();
  const search = useSearch(project, request);
  const [seenOutside, setSeenOutside] = useState(false);
  const { hits, cursors, state, quote, error } = search;

  const outsideChoice = canTriage && (
    <label htmlFor="seen-outside" className="flex items-center gap-2 text-muted text-xs">
      <Checkbox id="seen-outside" checked={seenOutside} onChange={(event) => setSeenOutside(event.target.checked)} />
      Open incidents as seen outside
    </label>
  );
  const lists = (['sent', 'seen'] as const)
    .map((list) => ({ list, listed: hits.filter(({ sentOut }) => sentOut === (list === 'sent')) }))
    .filter(({ list, listed }) => listed.length > 0 || (cursors[list] && state === 'idle'));

  return (
    <>
      {quote && (
        <h2 className="line-clamp-3 font-medium text-base text-muted">
          Where else did <RecordedText text={quote} className="font-mono text-ink" /> go?
        </h2>
      )}
      {error && <Notice tone="bad">{error.replace(/^q: /, '')}</Notice>}
      {(search.match || !error) && <Status search={search} canReveal={canReveal} onScan={onScan} />}
      {hits.length > 0 && <Summary results={search} />}
      {lists.map(({ list, listed }, index) => (
        <Card key={list} {...LISTS[list]} flush action={index === 0 && outsideChoice}>
          <ol className="divide-y">
            {listed.map((hit) => (
              <HitRow key={hit.sessionKey} hit={hit} canTriage={canTriage} seenOutside={seenOutside} />
            ))}
          </ol>
          {cursors[list] && (
            <div className="flex justify-center border-t p-2">
              <Button variant="ghost" disabled={state === 'running'} onClick={() => search.more(list)}>
                Show older
              </Button>
            </div>
          )}
        </Card>
      ))}
      {hits.length === 0 && state === 'idle' && (
        <EmptyState icon={SearchX} title="No session holds it">
          Try a shorter part of it{request.from ? ', or a longer period' : ''}.
          {!canReveal && ' Only an analyst can find a value that is masked.'}
        </EmptyState>
      )}
    </>
  );
}
