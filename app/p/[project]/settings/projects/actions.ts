'use server';

import { refresh } from 'next/cache';
import { redirect } from 'next/navigation';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { projectNameSchema } from '@/lib/projects/create-project';
import { addProject, renameProject } from '@/lib/projects/manage-projects';
import { type FormResult, handleForm } from '@/lib/views/form';
import { projectPath } from '@/lib/views/paths';

const schema = z.object({ name: projectNameSchema });

export async function addProjectAction(project: string, form: FormData): Promise<FormResult<never>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, schema, async ({ name }) => redirect(projectPath((await addProject(access, name)).slug)));
}

export async function renameProjectAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, schema, async ({ name }) => {
    await renameProject(access, name);
    refresh();
  });
}
