import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Destinations } from '@/components/rules/destinations';
import { MonitorStates } from '@/components/rules/monitor-states';
import { RulePage } from '@/components/rules/rule-page';
import { PageBody } from '@/components/ui/page';
import { requireAccess } from '@/lib/access/page-access';
import { destinationsQuery, listDestinations } from '@/lib/monitors/list-destinations';
import { statesOfMonitor } from '@/lib/monitors/monitor-states';
import { ruleById } from '@/lib/rules/catalogue';
import { newDestination } from '@/lib/rules/monitors/new-destination';
import { exceptionHits } from '@/lib/tuning/exception-hits';
import { ruleChoices } from '@/lib/tuning/rule-choices';
import { type PageProps, queryOf } from '@/lib/views/paths';

const pageAt = (offset: string | undefined): { offset: number; limit: number } => ({
  offset: destinationsQuery.shape.offset.catch(0).parse(offset),
  limit: 10,
});

export default async function OneRulePage(props: PageProps<{ rule: string }>): Promise<ReactNode> {
  const { project, rule } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const { group } = ruleById(rule) ?? notFound();
  const query = await queryOf(props);
  const [statesPage, destinationsPage] = [pageAt(query.states), pageAt(query.destinations)];
  const [choices, hits, states, destinations] = await Promise.all([
    ruleChoices(access),
    exceptionHits(access, rule),
    group === 'monitors' && statesOfMonitor(access, rule, statesPage),
    rule === newDestination.id && listDestinations(access, destinationsPage),
  ]);
  return (
    <PageBody>
      <RulePage id={rule} choices={choices} hits={hits}>
        {destinations && <Destinations page={{ ...destinations, ...destinationsPage }} />}
        {states && <MonitorStates page={{ ...states, ...statesPage }} />}
      </RulePage>
    </PageBody>
  );
}
