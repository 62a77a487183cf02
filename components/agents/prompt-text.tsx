import type { ReactNode } from 'react';
import { DefinitionDiff } from '@/components/tools/definition-diff';
import { Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { Notice } from '@/components/ui/states';
import type { Access } from '@/lib/access/access';
import { openPromptVersion, type PromptVersion } from '@/lib/agents/prompt-versions';
import { diffWords } from '@/lib/tools/diff';
import { PromptDrawer } from './prompt-versions';

interface PromptTextProps {
  access: Access;
  agent: string;
  /** The newest first. */
  versions: PromptVersion[];
  id: string;
}

export async function PromptText({ access, agent, versions, id }: PromptTextProps): Promise<ReactNode> {
  const at = versions.findIndex((version) => version.id === id);
  if (at < 0) return null;
  const previous = versions.slice(at + 1).find(({ subAgent }) => subAgent === versions[at]?.subAgent);
  const [text, before] = await Promise.all([
    openPromptVersion(access, agent, id),
    previous && openPromptVersion(access, agent, previous.id),
  ]);
  return (
    <PromptDrawer id={id}>
      {text !== undefined && previous && (
        <Section title="What changed">
          {before === undefined ? (
            <Notice>The text of the version before it is no longer kept.</Notice>
          ) : (
            <DefinitionDiff texts={[{ path: `${previous.id} → ${id}`, parts: diffWords(before, text) }]} more={0} />
          )}
        </Section>
      )}
      {text === undefined ? (
        <Notice>Its text is no longer kept: it expired or was erased with its sessions.</Notice>
      ) : (
        <Section title="Text, with ⟦names⟧ in place of values">
          <RecordedText mono text={text} className="block rounded-md border bg-inset px-3 py-2 text-xs leading-6" />
        </Section>
      )}
    </PromptDrawer>
  );
}
