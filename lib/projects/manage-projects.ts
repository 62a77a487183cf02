import { type Access, demand, type ProjectRef } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { createProject } from './create-project';

/** An admin of any project may add one, and is its only member. */
export async function addProject(access: Access, name: string): Promise<ProjectRef> {
  demand(access, 'administer');
  const project = await createProject({ name, members: [{ userId: access.actor.id, role: 'admin' }] });
  await logAccess({ project, actor: access.actor }, 'project.create', name);
  return project;
}

/** The slug stays, so that links go on working. */
export async function renameProject(access: Access, name: string): Promise<void> {
  await db().project.update({ where: { id: demand(access, 'administer') }, data: { name } });
  await logAccess(access, 'project.rename', name);
}
