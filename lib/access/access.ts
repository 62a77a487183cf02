import type { KeyScope, Role } from '@/lib/db/generated/enums';

export type Permission =
  | 'send'
  | 'import'
  | 'read-policy'
  | 'run-guard'
  | 'read-names'
  | 'read-content'
  | 'reveal'
  | 'triage'
  | 'tune'
  | 'administer';

const auditor: Permission[] = ['read-names', 'read-policy'];
const viewer: Permission[] = [...auditor, 'read-content'];
const analyst: Permission[] = [...viewer, 'reveal', 'triage', 'tune', 'import', 'run-guard'];

export const ROLE_PERMISSIONS: Record<Role, Permission[]> = {
  auditor,
  viewer,
  analyst,
  admin: [...analyst, 'administer'],
};

export const SCOPE_PERMISSIONS: Record<KeyScope, Permission[]> = {
  send: ['send', 'import'],
  policy: ['read-policy', 'run-guard'],
  read: viewer,
  write: analyst,
};

export interface ProjectRef {
  id: number;
  slug: string;
  name: string;
}

/** Who is acting, in which project. Every query takes one. */
export interface Access {
  project: ProjectRef;
  actor: { kind: 'user' | 'key' | 'rule'; id: string; name: string };
  permissions: Permission[];
}

export class Forbidden extends Error {}

export function can(access: Access, permission: Permission): boolean {
  return access.permissions.includes(permission);
}

/** Returns the project's id, so that a query cannot be scoped without being authorised. */
export function demand(access: Access, permission: Permission): number {
  if (!can(access, permission)) throw new Forbidden(`This ${access.actor.kind} lacks the "${permission}" permission.`);
  return access.project.id;
}
