'use server';

import { redirect } from 'next/navigation';
import { receive } from '@/collector/receive';
import { requireAccess } from '@/lib/access/page-access';
import { loadDemo } from '@/lib/demo/load-demo';
import { projectPath } from '@/lib/views/paths';

export async function loadDemoAction(project: string): Promise<never> {
  const demo = await loadDemo(await requireAccess(project, 'tune'), receive);
  redirect(projectPath(demo.project));
}
