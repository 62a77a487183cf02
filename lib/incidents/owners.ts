import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';

export interface Owner {
  id: string;
  name: string;
}

/** The members who can work on an incident. */
export async function listOwners(access: Access): Promise<Owner[]> {
  const memberships = {
    some: { projectId: demand(access, 'read-names'), role: { in: ['analyst' as const, 'admin' as const] } },
  };
  return db().user.findMany({ where: { memberships }, select: { id: true, name: true }, orderBy: { name: 'asc' } });
}
