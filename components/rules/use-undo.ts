import { useRouter } from 'next/navigation';
import { useProject } from '@/components/shell/use-project';
import { useToast } from '@/components/ui/toast';
import type { Period } from '@/lib/views/period';
import { askApi, configUrl } from './call-api';

/** `applied` is the period that the version was applied to, which then gets its former findings back. */
export function useUndo(): (version: number, applied?: Period) => Promise<void> {
  const { project } = useProject();
  const router = useRouter();
  const toast = useToast();
  return async (version, applied) => {
    try {
      const { changed } = await askApi<{ changed: boolean }>(configUrl(project, `/versions/${version}/undo`), {});
      if (applied) await askApi(configUrl(project, '/reanalyse'), applied);
      toast(changed ? `Version ${version} undone` : `Nothing of version ${version} is left to undo`);
    } catch (error) {
      toast((error as Error).message, { failed: true });
    }
    router.refresh();
  };
}
