import { useParams } from 'next/navigation';
import { projectPath } from '@/lib/views/paths';

/** The slug of the project in the URL, and the path that its pages start with. */
export function useProject(): { project: string; base: string } {
  const { project } = useParams<{ project: string }>();
  return { project, base: projectPath(project) };
}
