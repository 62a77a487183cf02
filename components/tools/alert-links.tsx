import { FileDiff } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Name } from '@/components/ui/visible-text';
import type { ListedFinding } from '@/lib/alerts/list-findings';
import { descriptionSteeredCall } from '@/lib/rules/tools/description-steered-call';
import { toolDefinitionChanged } from '@/lib/rules/tools/tool-definition-changed';
import { toolDescriptionRisk } from '@/lib/rules/tools/tool-description-risk';
import { toolPath } from '@/lib/tools/paths';
import type { ToolRef } from '@/lib/tools/types';

const ABOUT_A_DEFINITION = [toolDefinitionChanged.id, toolDescriptionRisk.id, descriptionSteeredCall.id];

export function ToolName({ project, subject }: { project: string; subject: ToolRef }): ReactNode {
  return (
    <Link href={toolPath(project, subject)} prefetch={false} className="text-accent hover:underline">
      <Name>{subject.tool}</Name>
    </Link>
  );
}

/** From a finding to the version that caused it. A call may have been steered by another tool's description. */
export function ReviewLink({ project, finding }: { project: string; finding?: ListedFinding }): ReactNode {
  if (!finding?.tool || !ABOUT_A_DEFINITION.includes(finding.rule)) return null;
  const { described = finding.tool, version = finding.target } = finding.facts;
  const href = toolPath(project, { agent: finding.agent, tool: `${described}` }, 'versions', { version: `${version}` });
  return (
    <ButtonLink href={href} prefetch={false} className="self-start">
      <FileDiff />
      Review the definition
    </ButtonLink>
  );
}
