'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Menu, MenuItem } from './menu';

/** `files` maps each format's name to the URL that downloads it. */
export function ExportMenu({ label = 'Export', files }: { label?: string; files: Record<string, string> }): ReactNode {
  const trigger = (
    <Button>
      <Download />
      {label}
    </Button>
  );
  return (
    <Menu align="end" trigger={trigger}>
      {Object.entries(files).map(([format, href]) => (
        <MenuItem key={format} asChild>
          <a href={href} download>
            {format}
          </a>
        </MenuItem>
      ))}
    </Menu>
  );
}
