'use client';

import { Braces, ChevronDown, FileText, FlaskConical, Printer } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useIncident } from './incident-context';

/** Fetched, not linked, so that a refusal is a message and not a saved file. */
export function useDownload(): (file: 'report.md' | 'report.json' | 'case.json') => Promise<void> {
  const { change } = useIncident();
  return async (file) => {
    const response = await change('GET', `/${file}`);
    if (!response) return;
    const href = URL.createObjectURL(await response.blob());
    const download = response.headers.get('content-disposition')?.split('"')[1];
    Object.assign(document.createElement('a'), { href, download }).click();
    URL.revokeObjectURL(href);
  };
}

export function ExportMenu(): ReactNode {
  const { pathTo, canTriage } = useIncident();
  const router = useRouter();
  const download = useDownload();
  useShortcut('e', () => download('report.md'));
  const trigger = (
    <Button>
      Export
      <ChevronDown className="size-3.5 text-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuLabel>Masked report</MenuLabel>
      <MenuItem onSelect={() => download('report.md')} aria-keyshortcuts="e">
        <FileText />
        <span className="flex-1">Markdown</span>
        <Kbd>E</Kbd>
      </MenuItem>
      <MenuItem onSelect={() => download('report.json')}>
        <Braces />
        JSON
      </MenuItem>
      <MenuItem onSelect={() => router.push(pathTo('/print'))}>
        <Printer />
        Print page
      </MenuItem>
      {canTriage && (
        <>
          <MenuSeparator />
          <MenuLabel>For headwater check, with values replaced</MenuLabel>
          <MenuItem onSelect={() => download('case.json')}>
            <FlaskConical />
            Regression case
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
