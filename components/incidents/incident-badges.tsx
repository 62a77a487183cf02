import Link from 'next/link';
import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { incidentsAbout, type Subject } from '@/lib/incidents/list-incidents';
import { incidentName, incidentPath } from '@/lib/incidents/names';

/** The incidents that an alert or a session is already part of, so that nobody starts the same work again. */
export async function IncidentBadges({ project, about }: { project: string; about: Subject }): Promise<ReactNode> {
  const access = await requireAccess(project, 'read-names');
  if (!can(access, 'read-content')) return null;
  return (await incidentsAbout(access, about)).map(({ id, number, status }) => (
    <Link
      key={id}
      href={incidentPath(project, id)}
      prefetch={false}
      title={`Part of this incident, which is ${status}`}
      className={buttonClass({
        variant: 'ghost',
        size: 'sm',
        className: status === 'resolved' ? 'line-through' : 'text-accent!',
      })}
    >
      {incidentName(number)}
    </Link>
  ));
}
