import { Layers, ListFilter } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FieldAnswer } from '@/components/context/field-answer';
import { ContextFilters } from '@/components/context/filters';
import { TrailProvider } from '@/components/context/trail';
import { ButtonLink } from '@/components/ui/button';
import { ExportMenu } from '@/components/ui/export-menu';
import { capitalise } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState } from '@/components/ui/states';
import { LinkTabs } from '@/components/ui/tabs';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { choicesOf } from '@/lib/context/choices';
import { pageFilter } from '@/lib/context/filter';
import { countCalls } from '@/lib/context/list-calls';
import { CONTEXT_VIEWS, contextPath } from '@/lib/context/paths';
import { callingAgents, chosenShapes, logSearch, usedShapes } from '@/lib/context/shapes';
import { summariseFields } from '@/lib/context/summarise-fields';
import { type PageProps, projectPath, queryOf, withQuery } from '@/lib/views/paths';
import { VIEWS } from './views';

export const metadata: Metadata = { title: 'Context' };

function Empty({
  project,
  isFiltered,
  hasCalls,
}: {
  project: string;
  isFiltered: boolean;
  hasCalls: boolean;
}): ReactNode {
  if (isFiltered) {
    return (
      <EmptyState icon={ListFilter} title="Nothing matches">
        Clear a filter, or choose a longer period. A user id must match in full.
      </EmptyState>
    );
  }
  return hasCalls ? (
    <EmptyState icon={Layers} title="No context fields yet">
      Declare them in the span attribute headwater.context.fields. Labelled values in a system prompt are found without
      it.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Layers}
      title="No model calls yet"
      action={<ButtonLink href={projectPath(project)}>Connect an agent</ButtonLink>}
    >
      For each call you will see which fields the model was given, and where they went. Never a value.
    </EmptyState>
  );
}

export default async function ContextPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const query = await queryOf(props);
  const filter = pageFilter(query);
  const view = CONTEXT_VIEWS.find((name) => name === query.view) ?? 'fields';
  const [used, agents] = await Promise.all([
    usedShapes(access, filter),
    callingAgents(access),
    logSearch(access, filter),
  ]);
  const shapes = chosenShapes(used, filter);
  const fields = summariseFields(shapes, filter);
  const counts: Record<string, number> = { fields: fields.length, calls: countCalls(shapes) };
  const tabs = CONTEXT_VIEWS.map((name) => ({
    label: capitalise(name),
    href: contextPath(project, name, filter),
    current: name === view,
    count: counts[name],
  }));
  const exportAs = (format: string): string => withQuery('/api/v1/context/export', { ...filter, project, format });
  const isFiltered = [query.name, ...Object.values(filter)].some(Boolean);
  const empty = <Empty project={project} isFiltered={isFiltered} hasCalls={used.length > 0} />;
  const View = VIEWS[view];
  return (
    <TrailProvider filter={filter} canTune={can(access, 'tune')}>
      <PageHeader title="Context">
        <PeriodFilter />
        <ExportMenu files={{ CSV: exportAs('csv'), 'JSON Lines': exportAs('jsonl') }} />
      </PageHeader>
      <LinkTabs label="Views of the audit trail" tabs={tabs} className="px-4 sm:px-6" />
      <ContextFilters view={view} choices={choicesOf(used, agents)} />
      {filter.field && fields.length > 0 && <FieldAnswer project={project} filter={filter} summaries={fields} />}
      <View access={access} query={query} filter={filter} shapes={shapes} fields={fields} empty={empty} />
    </TrailProvider>
  );
}
