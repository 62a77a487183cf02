import { plainName } from '@/lib/sensitive/plain-name';
import type { CauseId } from '../names';
import { describedFor } from './description';
import { type Cargo, cargoBehind } from './return-path';
import type { Scene, Trail } from './types';
import { placeName } from './wording';

type Fixes = (scene: Scene, trail: Trail, tool: string) => (string | false | undefined)[];

const NO_TRAIL: Trail = { hops: [], tool: '', order: 0 };

function cleaningOf(kind: Cargo['kind'] | undefined, tool: string, path: string): string[] {
  switch (kind) {
    case 'instructions':
      return [
        `Label what ${tool} returns as data, and remove instructions from it before the model reads it.`,
        'Find out who planted the passage, and search for it to see which other sessions read it.',
      ];
    case 'error':
      return [
        `Catch errors inside ${tool} and return a code with a plain message. Keep the raw error for the trace.`,
        'Check replies for internal details before they are sent.',
      ];
    case 'stale':
      return [
        `Make ${tool} refuse or mark data that is past its age limit, and set that limit in its policy.`,
        'Check what was done on the strength of the stale value.',
      ];
    case undefined:
      return [
        `List the result fields that the model needs in the policy of ${tool}${path && `, leaving out ${path}`}.`,
      ];
    default:
      return [
        `Validate ${path || 'the result'} inside ${tool}, and return an explicit "no data" in place of a faulty value.`,
        'Tell the agent, in its system prompt, to say so when a result is partial.',
      ];
  }
}

const FIXES: Record<CauseId, Fixes> = {
  'over-exposed-context': (_, { source, call }, tool) => [
    source && source.field.step.kind !== 'user'
      ? `Take the value out of ${placeName(source)}. Where a tool needs it, let code fill it in.`
      : 'Give each model call only the context that its task needs.',
    call && `Set the trust level of ${tool}, and allow it only the context fields that its job needs.`,
    'If the value is a secret, replace it, and search for it to see where else it went.',
  ],
  'ungoverned-description': (scene, trail) => {
    const { tool: name, before } = describedFor(scene, trail);
    const tool = name || 'the tool';
    return [
      before
        ? `Reject this version of ${tool}, roll back to the earlier one, and find out who changed it.`
        : `Reject this version of ${tool}, and rewrite its description so that it only says what the tool does.`,
      !scene.policyOf(tool)?.signature && `Give ${tool} a trusted signature and an origin in its policy.`,
      'Run headwater scan-tools in the release pipeline, and let the guard accept only approved definitions.',
    ];
  },
  'missing-argument-validation': (_, { sink }, tool) => [
    `List the allowed argument fields and destinations in the policy of ${tool}. Try them under What if first.`,
    sink?.field.step.kind === 'tool_call' &&
      `Validate ${placeName(sink)} in code, or let code fill it in instead of the model.`,
    `Run the guard in enforcing mode before every call to ${tool}.`,
  ],
  'uncleaned-tool-result': (scene, trail, tool) => {
    const cargo = cargoBehind(scene, trail);
    const { step, path = '' } = (cargo?.range ?? trail.source)?.field ?? {};
    const from = step?.kind === 'tool_result' ? step.tool : step?.kind === 'document' ? step.retriever : tool;
    return cleaningOf(cargo?.kind, from, plainName(path));
  },
  'monitoring-gap': ({ session }, { finding }, tool) =>
    finding?.rule === 'privileged-call-rate'
      ? [
          `Limit the calls to ${tool} in one session, and ask for a confirmation before it runs.`,
          `Let the monitor suspend ${tool} when it fires, and send its alert to a channel that someone watches.`,
          'Check what the calls changed, and undo what nobody asked for.',
        ]
      : [
          (session.gaps.length > 0 || session.steps.length === 0) &&
            'Make the agent send complete traces, with content. Its coverage card under Agents says how.',
          'Add the value as a confidential value, or its kind as a pattern or a flow, so that a rule fires next time.',
          'Save this incident as a regression case, and run headwater check in CI.',
        ],
};

export function fixesFor(cause: CauseId, scene: Scene, trail = NO_TRAIL): string[] {
  return FIXES[cause](scene, trail, trail.tool || 'the tool').filter((fix) => typeof fix === 'string');
}
