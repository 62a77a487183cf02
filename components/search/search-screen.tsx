'use client';

import { ScanSearch, Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type FormEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { PageBody } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { useShortcut } from '@/components/ui/use-shortcut';
import { searchPath } from '@/lib/search/paths';
import { withQuery } from '@/lib/views/paths';
import { parsePeriod } from '@/lib/views/period';
import { ask, useAsked } from './asked';
import { type Abilities, Results } from './results';
import type { Request } from './use-search';

interface SearchScreenProps extends Abilities {
  period?: string;
  selected?: Request['selected'];
}

export function SearchScreen({ period, selected, ...abilities }: SearchScreenProps): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  const asked = useAsked(project);
  const box = useRef<HTMLInputElement>(null);
  useShortcut('/', () => box.current?.select());

  const place = JSON.stringify(selected);
  const [scannedPlace, setScannedPlace] = useState<string>();
  const request = useMemo((): Request | undefined => {
    const range = parsePeriod(period);
    if (place) return { selected: JSON.parse(place), match: scannedPlace === place ? 'text' : 'auto', ...range };
    return asked && { q: asked.text, match: asked.match, ...range };
  }, [asked, place, scannedPlace, period]);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const text = box.current?.value.trim();
    ask(project, text ? { text } : undefined);
    if (place) router.push(withQuery(searchPath(project), { period }));
  }

  const scan = (): void => (place ? setScannedPlace(place) : asked && ask(project, { ...asked, match: 'text' }));

  return (
    <>
      <search className="shrink-0 border-b px-4 py-3 sm:px-6">
        <form onSubmit={submit} className="relative flex gap-2">
          <Search className="pointer-events-none absolute top-2 left-2.5 text-faint" />
          {/* Without a name, so that a submit before the page is interactive puts nothing in the URL. */}
          <Input
            ref={box}
            key={place ?? asked?.text}
            defaultValue={place ? '' : asked?.text}
            aria-label="Value, phrase or id"
            placeholder="Paste a value, a phrase or an id"
            autoFocus
            autoComplete="off"
            spellCheck={false}
            className="pl-8"
          />
          <Button type="submit" variant="primary">
            Search
          </Button>
        </form>
      </search>
      {request ? (
        <PageBody>
          <Results request={request} onScan={scan} {...abilities} />
        </PageBody>
      ) : (
        <EmptyState icon={ScanSearch} title="Which sessions saw it, and which sent it out?">
          {abilities.canReveal
            ? 'Paste an e-mail address, an order number, a leaked key, part of a sentence or any id. Searches are logged.'
            : 'Paste part of a sentence or any id. Your role searches only what it can read, so masked values are never found.'}
        </EmptyState>
      )}
    </>
  );
}
