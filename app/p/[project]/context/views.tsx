import type { ReactNode } from 'react';
import { CallDetails } from '@/components/context/call-details';
import { CallDrawer } from '@/components/context/call-drawer';
import { CallTable } from '@/components/context/call-table';
import { FieldTable } from '@/components/context/field-table';
import { FlowMatrix } from '@/components/context/flow-matrix';
import { UserTable } from '@/components/context/user-table';
import { ButtonLink } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { Pager } from '@/components/ui/pager';
import { type Access, can } from '@/lib/access/access';
import { callLine } from '@/lib/context/call-line';
import type { ContextFilter } from '@/lib/context/filter';
import { countCalls, findCall, pageOfCalls } from '@/lib/context/list-calls';
import { listUsers } from '@/lib/context/list-users';
import type { ContextView } from '@/lib/context/paths';
import type { UsedShape } from '@/lib/context/shapes';
import { arrangeFields, type FieldSummary } from '@/lib/context/summarise-fields';
import { UserError } from '@/lib/user-error';
import { offsetPageOf, slicePage } from '@/lib/views/offset-page';
import { sessionPath } from '@/lib/views/paths';

interface ViewProps {
  access: Access;
  query: Record<string, string>;
  filter: ContextFilter;
  shapes: UsedShape[];
  fields: FieldSummary[];
  empty: ReactNode;
}

function Fields({ query, fields, empty }: ViewProps): ReactNode {
  const { items, total, nextCursor } = slicePage(arrangeFields(fields, query), offsetPageOf(query.cursor));
  return (
    <div data-searched={query.name ?? ''} className="contents">
      <FieldTable fields={items} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'field')}. Figures count model calls.</Pager>}
    </div>
  );
}

async function Calls({ access, query, filter, shapes, empty }: ViewProps): Promise<ReactNode> {
  const pageAt = (cursor?: string): ReturnType<typeof pageOfCalls> =>
    pageOfCalls(access, filter, shapes, { cursor, limit: 50 });
  const [{ items, nextCursor }, opened] = await Promise.all([
    pageAt(query.cursor).catch((error: unknown) => (error instanceof UserError ? pageAt() : Promise.reject(error))),
    findCall(access, query.call ?? ''),
  ]);
  const lines = items.map((call) => callLine(call, filter));
  const project = access.project.slug;
  return (
    <>
      <CallTable calls={lines} selectedId={query.call} empty={empty} />
      {shapes.length > 0 && <Pager nextCursor={nextCursor}>{plural(countCalls(shapes), 'model call')}</Pager>}
      {opened && (
        <CallDrawer
          sessionKey={opened.call.sessionKey}
          number={opened.call.number}
          of={opened.of}
          ids={lines.map(({ id }) => id)}
          links={
            can(access, 'read-content') && (
              <ButtonLink prefetch={false} href={sessionPath(project, opened.call.sessionKey)}>
                Open the session
              </ButtonLink>
            )
          }
        >
          <CallDetails project={project} call={opened.call} marked={filter.field} />
        </CallDrawer>
      )}
    </>
  );
}

async function Users({ access, query, filter, shapes, empty }: ViewProps): Promise<ReactNode> {
  const { items, total, nextCursor } = await listUsers(access, filter, shapes, offsetPageOf(query.cursor));
  return (
    <>
      <UserTable users={items} empty={empty} />
      {total > 0 && (
        <Pager nextCursor={nextCursor}>
          {plural(total, 'row')}, one for each user of each agent. A key stands for the user's id.
        </Pager>
      )}
    </>
  );
}

function Flows({ access, query, filter, fields, empty }: ViewProps): ReactNode {
  const hasFlows = ({ reached }: FieldSummary): number => Number(Object.keys(reached).length > 0);
  const ordered = fields.toSorted((a, b) => hasFlows(b) - hasFlows(a));
  const { items, total, nextCursor } = slicePage(ordered, offsetPageOf(query.cursor));
  if (total === 0) return empty;
  return (
    <>
      <FlowMatrix project={access.project.slug} filter={filter} fields={items} />
      <Pager nextCursor={nextCursor}>
        A cell counts the model calls that wrote the field into a reply or an argument.
      </Pager>
    </>
  );
}

export const VIEWS: Record<ContextView, (props: ViewProps) => ReactNode | Promise<ReactNode>> = {
  fields: Fields,
  calls: Calls,
  users: Users,
  flows: Flows,
};
