'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useId } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { Field, Submit } from '@/components/ui/form';
import { Checkbox, Input } from '@/components/ui/input';
import type { FormResult } from '@/lib/views/form';
import { withQuery } from '@/lib/views/paths';
import { FormDialog } from './form-dialog';

export function ImportTools({ agents }: { agents: string[] }): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  const id = useId();

  async function upload(form: FormData): Promise<FormResult<void>> {
    const query = { project, agent: String(form.get('agent')).trim(), approve: String(form.has('approve')) };
    const response = await fetch(withQuery('/api/v1/tools/import', query), { method: 'POST', body: form.get('file') });
    if (!response.ok) return { ok: false, message: `The file was not imported. ${(await response.json()).error}` };
    router.refresh();
    return { ok: true, data: undefined };
  }

  return (
    <FormDialog
      title="Import tools"
      description="An MCP tools/list result, or an array of OpenAI or Anthropic tools, as JSON or YAML."
      trigger={
        <Button>
          <Upload />
          Import
        </Button>
      }
      action={upload}
      success="The tools are imported"
      submit={<Submit>Import tools</Submit>}
    >
      <Field name="agent" label="Agent" hint="The service.name of the agent that offers these tools.">
        <Input required maxLength={200} list={id} autoComplete="off" />
      </Field>
      <datalist id={id}>
        {agents.map((agent) => (
          <option key={agent} value={agent} />
        ))}
      </datalist>
      <Field name="file" label="File">
        <input
          type="file"
          required
          accept=".json,.yaml,.yml"
          className="text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
        />
      </Field>
      <label htmlFor={`${id}-approve`} className="flex items-center gap-2">
        <Checkbox id={`${id}-approve`} name="approve" />
        Approve them, so that any other version raises an alert
      </label>
    </FormDialog>
  );
}
