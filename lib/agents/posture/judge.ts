import * as z from 'zod';
import { agentPath } from '@/lib/agents/paths';
import { contextPath } from '@/lib/context/paths';
import { toolPath } from '@/lib/tools/paths';
import { alertPath, projectPath, withQuery } from '@/lib/views/paths';
import { CHECKS } from './checks';
import { type Check, type Offender, offenderSchema, type PostureFacts, verdictSchema } from './types';

export const checkResultSchema = verdictSchema.extend({
  id: z.string(),
  title: z.string(),
  offenders: z.array(offenderSchema.extend({ path: z.string().describe('Its page in the dashboard') })),
});

export type CheckResult = z.infer<typeof checkResultSchema>;

function pathOf(project: string, agent: string, { kind, name }: Offender, { toolTab }: Check): string {
  switch (kind) {
    case 'tool':
      return toolPath(project, { agent, tool: name }, toolTab);
    case 'alert':
      return alertPath(project, name);
    case 'field':
      return contextPath(project, 'calls', { agent, field: name, state: 'in-prompt' });
    case 'rule':
      return `${projectPath(project)}/rules/${name}`;
    case 'findings':
      return withQuery(`${projectPath(project)}/alerts`, { agent, rule: name, status: 'all' });
    case 'calls':
      return contextPath(project, 'calls', { agent, declared: 'no' });
    case 'prompt':
      return `${agentPath(project, agent)}#prompts`;
  }
}

export function judgePosture(project: string, agent: string, facts: PostureFacts): CheckResult[] {
  return CHECKS.map((check) => {
    const { result, reason, offenders } = check.judge(facts);
    const linked = offenders.map((offender) => ({ ...offender, path: pathOf(project, agent, offender, check) }));
    return { id: check.id, title: check.title, result, reason, offenders: linked };
  });
}
