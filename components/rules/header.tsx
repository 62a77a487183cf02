'use client';

import { Download, Upload } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button, buttonClass } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { PageHeader } from '@/components/ui/page';
import { LinkTabs } from '@/components/ui/tabs';
import { applyChanges, type Change } from '@/lib/tuning/changes';
import type { FormResult } from '@/lib/views/form';
import { askApi, configUrl } from './call-api';
import { useDraft } from './draft';

const TABS = { '': 'Rules', '/audiences': 'Audiences', '/values': 'Values and flows', '/history': 'History' };

function Import(): ReactNode {
  const { project } = useProject();
  const { saved, replace, setReview } = useDraft();
  const [open, setOpen] = useState(false);

  async function load(form: FormData): Promise<FormResult> {
    try {
      const yaml = await (form.get('file') as File).text();
      const { changes } = await askApi<{ changes: Change[] }>(configUrl(project, '/preview'), { yaml });
      if (changes.length === 0) return { ok: false, message: 'This file says the same as the version in force.' };
      replace(applyChanges(saved, changes));
    } catch (error) {
      return { ok: false, message: (error as Error).message };
    }
    setOpen(false);
    setReview({});
    return { ok: true, data: undefined };
  }
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Import a configuration"
      description="The file replaces the whole configuration, and any unsaved changes. You see the differences and a backtest before it is saved."
      trigger={
        <Button>
          <Upload />
          Import
        </Button>
      }
    >
      <Form action={load} className="flex flex-col gap-4 [&>[role=alert]]:whitespace-pre-wrap">
        <Field name="file" label="YAML file">
          <Input type="file" required accept=".yaml,.yml,.json" className="py-1.5 file:mr-3 file:font-medium" />
        </Field>
        <DialogFooter>
          <Submit>Continue</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}

export function RulesHeader({ canExport }: { canExport: boolean }): ReactNode {
  const { project, base } = useProject();
  const { rules, version, canTune } = useDraft();
  const below = usePathname().slice(`${base}/rules`.length);
  const rule = rules.find(({ id }) => below === `/${id}`);
  const tabs = Object.entries(TABS).map(([path, label]) => ({
    label,
    href: `${base}/rules${path}`,
    current: path === below,
  }));
  return (
    <>
      <PageHeader title={rule?.title ?? 'Rules'} parent={rule && { label: 'Rules', href: `${base}/rules` }}>
        <span className="mr-2 text-faint text-xs max-sm:hidden">{version > 0 ? `Version ${version}` : 'Defaults'}</span>
        {!rule && canTune && <Import />}
        {!rule && canExport && (
          <a download href={configUrl(project, '/yaml')} className={buttonClass({})}>
            <Download />
            Export
          </a>
        )}
      </PageHeader>
      {!rule && <LinkTabs label="Configuration" tabs={tabs} className="px-4 sm:px-6" />}
    </>
  );
}
