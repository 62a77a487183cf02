import { type CallContext, contextOf } from '@/lib/context/context-of';
import { promptsOf } from '@/lib/context/prompts';
import type { AuditedField, PromptInput } from '@/lib/context/types';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { isSink } from '@/lib/views/session/steps';
import { momentOf } from './scene';
import type { Answer, Evidence, Scene } from './types';
import { counted, listed, placeName } from './wording';

const MOST_PROMPTS = 3;

const nameOf = ({ name, level }: AuditedField): string => (level ? `${name} (${level})` : name);

function inputName({ segment, source }: PromptInput, { step }: CallContext): string {
  const names: Record<PromptInput['segment'], string> = {
    'system-prompt': 'the system prompt',
    'tool-definitions': counted(step.toolSteps.length, 'tool definition'),
    history: 'the conversation so far',
    'user-message': "the user's message",
    'tool-result': `the result of ${source}`,
    document: `documents from ${source}`,
  };
  return names[segment];
}

function fieldSentences({ fields, declared }: CallContext): string[] {
  const given = fields.filter(({ inPrompt }) => inPrompt).map(nameOf);
  const withheld = fields.filter(({ inPrompt }) => !inPrompt).map(nameOf);
  const lead = declared ? 'The fields declared for it were' : 'Read from its structure, its fields were';
  return [
    ...(given.length > 0 ? [`${lead} ${listed(given)}.`] : []),
    ...(withheld.length > 0 ? [`Withheld: ${listed(withheld)}.`] : []),
    ...(fields.length === 0 ? ['It had no named context fields.'] : []),
  ];
}

export function context(scene: Scene): Answer {
  const { session, lineage, config, lead, orderOf } = scene;
  const moment = session.steps[momentOf(scene)];
  const calls = contextOf(session, lineage, config).filter(({ step }) => step.subAgent === moment?.subAgent);
  const before = calls.findLastIndex(({ step }) => orderOf(step) <= momentOf(scene));
  // What the model only read matters from the next call on.
  const at = moment && !isSink({ step: moment }) && calls[before + 1] ? before + 1 : before;
  const call = calls[Math.max(0, at)];
  if (!call) {
    return {
      sentences: ['The prompt cannot be shown.'],
      missing: 'The session has no model call on record. Instrument the model client as well as the tools.',
      evidence: [],
    };
  }
  const prompt = (promptsOf(session).get(call.step) ?? []).slice(0, MOST_PROMPTS);
  const source = lead?.source;
  const isFromPrompt = source?.field.step.kind === 'system' || source?.field.step.kind === 'context';
  const declaration = session.steps.slice(0, orderOf(call.step)).findLast(({ kind }) => kind === 'context');
  const inputs = listed(call.inputs.map((input) => inputName(input, call)));
  return {
    sentences: [
      `At model call ${Math.max(0, at) + 1} of ${calls.length}, the prompt held ${inputs || 'nothing that was captured'}.`,
      ...fieldSentences(call),
      ...(isFromPrompt ? [`The value in question stood in ${placeName(source)}.`] : []),
      ...(source && lead.sink && !isFromPrompt
        ? ['The text in question came from neither the system prompt nor a field.']
        : []),
    ],
    missing: prompt.length === 0 ? 'No system prompt was captured for this call.' : undefined,
    evidence: [
      ...prompt.flatMap((step): Evidence[] =>
        lineage.fieldsOf(step).map((field) => ({
          label: 'The prompt',
          isWhole: true,
          range: source?.field === field ? source : wholeOf(field),
        })),
      ),
      ...(call.declared && declaration ? [{ label: 'Declared fields', step: declaration }] : []),
    ],
  };
}
