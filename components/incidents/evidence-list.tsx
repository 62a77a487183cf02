import { ArrowUpRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { PlaceName, roleTone } from '@/components/session/roles';
import { RecordedText } from '@/components/ui/recorded-text';
import type { EvidenceView } from '@/lib/incidents/view-replay';

interface EvidenceCardProps {
  evidence: EvidenceView;
  /** Moves the player to a step. Absent on paper. */
  onShow?: (number: number) => void;
}

function EvidenceCard({ evidence: { label, href, place, quote, mark }, onShow }: EvidenceCardProps): ReactNode {
  const tone = place && roleTone(place.role) !== 'muted' ? roleTone(place.role) : 'bad';
  return (
    <li className="break-inside-avoid overflow-hidden rounded-md border bg-surface">
      <div className="flex min-h-8 items-center gap-2 bg-inset px-2.5 py-1 text-xs">
        <span className="shrink-0 font-medium text-muted">{label}</span>
        <div className="min-w-0 flex-1">{place && <PlaceName place={place} />}</div>
        {place && onShow && (
          <button
            type="button"
            className="h-6 shrink-0 text-muted hover:text-accent"
            onClick={() => onShow(place.number)}
          >
            Step {place.number}
          </button>
        )}
        {href && onShow && (
          <Link
            href={href}
            prefetch={false}
            aria-label={`${label}: open in ${place ? 'the session' : 'Tools'}`}
            title={`Open in ${place ? 'the session' : 'Tools'}`}
            className="-mr-1 grid size-6 shrink-0 place-items-center text-muted hover:text-accent"
          >
            <ArrowUpRight className="size-3.5" />
          </Link>
        )}
      </div>
      {quote && (
        <RecordedText
          mono
          text={quote}
          marks={mark ? [{ ...mark, tone }] : []}
          className="block border-t px-2.5 py-1.5"
        />
      )}
    </li>
  );
}

export function EvidenceList({
  evidence,
  onShow,
}: { evidence: EvidenceView[] } & Pick<EvidenceCardProps, 'onShow'>): ReactNode {
  return (
    <ul className="flex flex-col gap-1.5 empty:hidden">
      {evidence.map((one, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels repeat, and the cards hold no state.
        <EvidenceCard key={at} evidence={one} onShow={onShow} />
      ))}
    </ul>
  );
}
