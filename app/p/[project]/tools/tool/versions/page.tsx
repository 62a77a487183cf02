import { FileQuestion } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ApproveSeveral } from '@/components/tools/approve-several';
import { ReviewButtons } from '@/components/tools/review-buttons';
import { SteeredCalls } from '@/components/tools/steered-calls';
import { VersionDetails } from '@/components/tools/version-details';
import { VersionList } from '@/components/tools/version-list';
import { EmptyState } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { shortHash } from '@/lib/tools/types';
import { versionQuerySchema, viewVersion } from '@/lib/tools/view-version';
import type { PageProps } from '@/lib/views/paths';
import { reviewAction } from '../../actions';
import { loadTool, ToolFrame } from '../frame';

export const metadata: Metadata = { title: 'Tool versions' };

export default async function VersionsPage(props: PageProps): Promise<ReactNode> {
  const page = await loadTool(props);
  const { project, access, subject } = page;
  const view = await viewVersion(access, versionQuerySchema.parse(page.query));
  if (!view) {
    return (
      <ToolFrame page={page} tab="versions">
        <EmptyState icon={FileQuestion} title="No definition is known">
          The agent's traces name this tool but do not describe it, so a change would go unnoticed. Turn on the capture
          of tool definitions in its instrumentation.
        </EmptyState>
      </ToolFrame>
    );
  }
  const { version, versions } = view;
  const review = can(access, 'tune') && reviewAction.bind(null, project);
  const choices = versions
    .toReversed()
    .flatMap(({ hash, number, review: decision }) =>
      decision ? [] : { ...subject, hash, label: `Version ${number} · ${shortHash(hash)}` },
    );
  const several = review && choices.length > 1 && (
    <ApproveSeveral
      choices={choices}
      description="Every approved version may run, as in a canary or a rollback."
      review={review}
    />
  );
  const isReplacing = versions.some((other) => other !== version && other.standing === 'baseline');
  return (
    <ToolFrame page={page} tab="versions" actions={several}>
      <div className="grid items-start gap-4 lg:grid-cols-[17rem_minmax(0,1fr)]">
        <VersionList project={project} versions={versions} shown={version} />
        <div className="flex min-w-0 flex-col gap-4">
          <VersionDetails project={project} view={view} showsSessions={can(access, 'read-content')}>
            {review && (
              <ReviewButtons
                version={{ ...subject, hash: version.hash }}
                number={version.number}
                decision={version.review}
                isReplacing={isReplacing}
                review={review}
              />
            )}
          </VersionDetails>
          {version.firstSeenAt && <SteeredCalls project={project} steered={view.steered} subject={subject} />}
        </div>
      </div>
    </ToolFrame>
  );
}
