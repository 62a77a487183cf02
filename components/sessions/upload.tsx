'use client';

import clsx from 'clsx';
import { CircleAlert, CircleCheck, FileUp, LoaderCircle, Upload as UploadIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useRef, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { formatBytes, plural } from '@/components/ui/format';
import type { ImportSummary } from '@/lib/evidence/import';
import { withQuery } from '@/lib/views/paths';

interface Outcome {
  failed: boolean;
  lines: string[];
}

async function send(project: string, file: File): Promise<Outcome> {
  try {
    const response = await fetch(withQuery('/api/v1/import', { project, name: file.name }), {
      method: 'POST',
      headers: { 'content-type': 'application/octet-stream' },
      body: file,
    });
    const { error, records, rejected, problems }: ImportSummary & { error?: string } = await response.json();
    if (!response.ok) return { failed: true, lines: [error ?? `The server answered ${response.status}.`] };
    const refused = rejected > 0 ? `, ${rejected} rejected` : '';
    return { failed: rejected > 0, lines: [`${plural(records, 'record')} stored${refused}`, ...problems] };
  } catch {
    return { failed: true, lines: ['The upload broke off. Send the file again: nothing is stored twice.'] };
  }
}

function FileRow({ file, outcome }: { file: File; outcome?: Outcome }): ReactNode {
  const Done = outcome?.failed ? CircleAlert : CircleCheck;
  return (
    <li className="flex gap-2.5 px-3 py-2">
      {outcome ? (
        <Done className={clsx('mt-0.5', outcome.failed ? 'text-bad' : 'text-good')} />
      ) : (
        <LoaderCircle className="mt-0.5 animate-spin text-faint" />
      )}
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file.name}</p>
        <p className={clsx('whitespace-pre-line break-words text-xs', outcome?.failed ? 'text-bad' : 'text-muted')}>
          {outcome?.lines.join('\n') ?? 'Uploading…'}
        </p>
      </div>
      <span className="text-faint text-xs leading-5">{formatBytes(file.size)}</span>
    </li>
  );
}

export function Upload(): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  const [uploads, setUploads] = useState<{ id: number; file: File; outcome?: Outcome }[]>([]);
  const [dragging, setDragging] = useState(false);
  const lastId = useRef(0);

  async function upload(files: File[]): Promise<void> {
    const added = files.map((file) => ({ id: ++lastId.current, file }));
    setUploads((all) => [...all, ...added]);
    for (const { id, file } of added) {
      const outcome = await send(project, file);
      setUploads((all) => all.map((entry) => (entry.id === id ? { ...entry, outcome } : entry)));
    }
    router.refresh();
  }

  return (
    <Dialog
      title="Upload recordings"
      description="Investigate logs that you already have. They are redacted, sealed and analysed like live traffic."
      onOpenChange={() => setUploads((all) => all.filter(({ outcome }) => !outcome))}
      trigger={
        <Button>
          <UploadIcon />
          <span className="max-sm:sr-only">Upload files</span>
        </Button>
      }
    >
      <div className="flex flex-col gap-4">
        <div
          className={clsx(
            'relative flex flex-col items-center gap-1 rounded-lg border border-dashed px-6 py-8 text-center has-focus-visible:border-accent',
            dragging ? 'border-accent bg-accent/5' : 'border-line-strong bg-inset',
          )}
        >
          <FileUp className="mb-1 size-5 text-muted" />
          <p className="font-medium">Drop files here, or click to choose</p>
          <p className="text-balance text-faint text-xs">
            OTLP JSON, OTLP protobuf (*.pb, logs as *.logs.pb), or JSON Lines of chat transcripts
          </p>
          {/* A file input takes drops by itself, so it covers the whole box. */}
          <input
            type="file"
            multiple
            aria-label="Files to upload"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onDragEnter={() => setDragging(true)}
            onDragLeave={() => setDragging(false)}
            onDrop={() => setDragging(false)}
            onChange={({ target }) => {
              void upload([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </div>
        <ul aria-label="Uploads" aria-live="polite" className="divide-y rounded-lg border empty:hidden">
          {uploads.map(({ id, file, outcome }) => (
            <FileRow key={id} file={file} outcome={outcome} />
          ))}
        </ul>
        <DialogFooter close="Done" />
        {uploads.length > 0 && <AutoRefresh seconds={1} />}
      </div>
    </Dialog>
  );
}
