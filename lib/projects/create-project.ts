import type { ProjectRef } from '@/lib/access/access';
import { nameSchema } from '@/lib/access/credentials';
import { db } from '@/lib/db/client';
import type { Role } from '@/lib/db/generated/enums';
import { generateWrappedKeys } from '@/lib/keys/vault';

export const projectNameSchema = nameSchema('Give the project a name.', 80);

export interface NewProject {
  name: string;
  members: { userId: string; role: Role }[];
  /** The project whose demo this is. There is one at most, and asking again returns it. */
  demoOfId?: number;
}

const PROJECTS_LOCK = 48_656_166;

/** A name in another script leaves nothing for a URL. */
function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-').slice(0, 40) ?? 'project';
}

/** With keys of its own, and the first free slug that its name suggests. The caller has authorised it. */
export function createProject({ name, members, demoOfId }: NewProject): Promise<ProjectRef & { createdAt: Date }> {
  const select = { id: true, slug: true, name: true, createdAt: true };
  const base = slugOf(projectNameSchema.parse(name));
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${PROJECTS_LOCK})`;
    let project = demoOfId === undefined ? null : await tx.project.findUnique({ where: { demoOfId }, select });
    if (!project) {
      const alike = await tx.project.findMany({ where: { slug: { startsWith: base } }, select: { slug: true } });
      const taken = new Set(alike.map(({ slug }) => slug));
      let slug = base;
      for (let number = 2; taken.has(slug); number++) slug = `${base}-${number}`;
      const data = { slug, name: name.trim(), demoOfId, wrappedKeys: generateWrappedKeys() };
      project = await tx.project.create({ data, select });
    }
    const projectId = project.id;
    await tx.member.createMany({ data: members.map((member) => ({ ...member, projectId })), skipDuplicates: true });
    return project;
  });
}
