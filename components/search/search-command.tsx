import { Command } from 'cmdk';
import { ScanSearch } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { searchPath } from '@/lib/search/paths';
import { ask } from './asked';

/** The command palette's last entry, and its only one when no command matches. */
export function SearchCommand({ text, onClose }: { text: string; onClose: () => void }): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  function search(): void {
    ask(project, { text });
    onClose();
    router.push(searchPath(project));
  }
  return (
    // Its value matches nothing that is typed, so commands rank above it.
    <Command.Group forceMount value="⌕">
      <Command.Item forceMount value="⌕" className="menu-row" onSelect={search}>
        <ScanSearch className="text-muted" />
        <span className="truncate">
          <span className="text-muted">Search sessions for</span> {text}
        </span>
      </Command.Item>
    </Command.Group>
  );
}
