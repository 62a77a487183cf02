import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { PlaceCard } from '@/components/session/place-card';
import { PlaceName } from '@/components/session/roles';
import { Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import type { Tone } from '@/components/ui/tone';
import type { EvidenceView } from '@/lib/views/alert';
import type { PlaceView } from '@/lib/views/session/types';

interface EvidenceProps {
  evidence: EvidenceView;
  tone: Tone;
  hrefOf: (place: PlaceView) => string;
}

/** Source and sink side by side, each a link to its place in the session. */
export function Evidence({ evidence: { source, sink, hops }, tone, hrefOf }: EvidenceProps): ReactNode {
  const side = (title: string, place: PlaceView): ReactNode => (
    <Section title={title} aside={<span className="text-faint">Turn {place.turn}</span>}>
      <PlaceCard
        place={place}
        tone={tone}
        className="hover:border-line-strong"
        wrapName={(name) => (
          <Link href={hrefOf(place)} prefetch={false} className="block hover:underline">
            {name}
          </Link>
        )}
      />
    </Section>
  );
  return (
    <>
      <div className={source && sink ? 'grid gap-2 md:grid-cols-[1fr_auto_1fr]' : 'grid'}>
        {source && side('Source', source)}
        {source && sink && <ArrowRight className="justify-self-center text-faint max-md:rotate-90 md:mt-8.5" />}
        {sink && side('Sink', sink)}
      </div>
      {hops.length > 0 && (
        <Section title="On the way">
          <ol className="divide-y rounded-lg border">
            {hops.map((hop) => (
              <li key={hrefOf(hop)}>
                <Link
                  href={hrefOf(hop)}
                  prefetch={false}
                  className="flex items-center justify-between gap-4 px-3 py-2 hover:bg-hover"
                >
                  <PlaceName place={hop} />
                  <RecordedText mono text={hop.quote} className="max-w-1/2 truncate" />
                </Link>
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
