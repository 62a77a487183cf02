import type { ReactNode } from 'react';
import { plural } from '@/components/ui/format';
import { toneStyle } from '@/components/ui/tone';
import { Name, visibleRuns } from '@/components/ui/visible-text';
import { decodeTags } from '@/lib/policy/wording/hidden-text';
import type { DiffPart, TextDiff } from '@/lib/tools/diff';

/** Each invisible character becomes an element, so a hostile text could make a hundred thousand. */
const LONGEST_PART = 6000;

/** A definition's own words, with what is invisible labelled and what it spells written out. */
export function DefinitionText({ text }: { text: string }): ReactNode {
  const half = LONGEST_PART / 2;
  if (text.length > LONGEST_PART + 2) {
    return (
      <>
        <DefinitionText text={text.slice(0, half)} />
        <span className="text-faint"> [{plural(text.length - LONGEST_PART, 'character')} left out] </span>
        <DefinitionText text={text.slice(-half)} />
      </>
    );
  }
  // Odd parts are runs of tag characters, which a model reads as letters.
  let at = 0;
  return text.split(/([\u{E0020}-\u{E007E}]+)/u).map((part, index) => {
    const start = at;
    at += part.length;
    if (index % 2 === 0) return visibleRuns(part, start);
    return (
      <span key={`tags${start}`} className="rounded-sm border border-warn/40 bg-warn/10 px-0.5 text-warn">
        <span className="text-2xs">invisible letters: </span>
        {decodeTags(part)}
      </span>
    );
  });
}

function Part({ change, text }: DiffPart): ReactNode {
  if (change === 'kept') return <DefinitionText text={text} />;
  const Tag = change === 'added' ? 'ins' : 'del';
  return (
    <Tag
      style={toneStyle(change === 'added' ? 'good' : 'bad')}
      className="rounded-xs bg-(--tone)/15 box-decoration-clone decoration-(--tone)/60 underline-offset-4"
    >
      <DefinitionText text={text} />
    </Tag>
  );
}

export function DefinitionDiff({ texts, more }: { texts: TextDiff[]; more: number }): ReactNode {
  return (
    <div className="divide-y rounded-md border bg-inset">
      {texts.map(({ path, parts }) => (
        <div key={path} className="px-3 py-2">
          <div className="mb-1 text-faint text-xs">
            <Name>{path}</Name>
          </div>
          <p className="recorded font-mono text-xs leading-6">
            {parts.length === 0 && <span className="text-faint">Empty</span>}
            {parts.map((part, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a diff never move.
              <Part key={index} {...part} />
            ))}
          </p>
        </div>
      ))}
      {more > 0 && <p className="px-3 py-2 text-faint">And {plural(more, 'more field')} of the schema.</p>}
    </div>
  );
}
