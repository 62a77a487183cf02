'use server';

import { refresh } from 'next/cache';
import { requireAccess } from '@/lib/access/page-access';
import { agentProfileSchema, saveAgentProfile } from '@/lib/agents/edit-agent';
import { type FormResult, handleForm } from '@/lib/views/form';

export async function saveProfileAction(project: string, agent: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'tune');
  return handleForm(form, agentProfileSchema, async (profile) => {
    await saveAgentProfile(access, agent, profile);
    refresh();
  });
}
