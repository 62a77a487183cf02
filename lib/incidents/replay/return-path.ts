import type { Range } from '@/lib/lineage/types';
import { findPassages } from '@/lib/rules/hijacks/passages';
import { isUntrusted, type UntrustedStep } from '@/lib/rules/hijacks/untrusted';
import { dirtOf } from '@/lib/rules/leaks/evidence/dirty-results';
import type { DirtKind } from '@/lib/rules/leaks/evidence/dirty-values';
import { errorFieldsOf } from '@/lib/rules/leaks/evidence/error-details';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { resultChecks } from './checks';
import { alongside, momentOf, placesOf } from './scene';
import type { Answer, Scene, Trail } from './types';
import { counted, stepName, upperFirst } from './wording';

const MOST_READ = 60;
const MOST_TOLD = 4;

/** Each completes "It carried …". */
export const CARGO: Record<Cargo['kind'], string> = {
  instructions: 'instructions for the agent',
  error: 'raw error details',
  stale: 'stale data',
  garbled: 'garbled text',
  null: 'an empty value',
  placeholder: 'a placeholder',
  'out-of-range': 'a value out of range',
  contradiction: 'values that contradict each other',
};

export interface Cargo {
  kind: 'instructions' | 'error' | DirtKind;
  step: UntrustedStep;
  range: Range;
}

function cargoIn(scene: Scene, step: UntrustedStep): Cargo[] {
  const passages = scene.lineage
    .fieldsOf(step)
    .flatMap((field) => findPassages(field.text).map(({ start, end }) => ({ field, start, end })));
  const cargo = passages.map((range): Cargo => ({ kind: 'instructions', step, range }));
  if (step.kind === 'document') return cargo;
  const errors = errorFieldsOf(scene, step).filter(({ type, text }) => type === 'string' && text);
  const [error] = errors.toSorted((a, b) => b.text.length - a.text.length);
  const dirt = dirtOf(step, scene.lineage, scene.policyOf(step.tool));
  return [
    ...cargo,
    ...(error ? [{ kind: 'error' as const, step, range: wholeOf(error) }] : []),
    ...dirt.map(({ kind, field, start, end }) => ({ kind, step, range: { field, start, end } })),
  ];
}

/** What was wrong with the result that a trail, or a finding on the same call, started in. */
export function cargoBehind(scene: Scene, trail: Trail): Cargo | undefined {
  for (const { source, finding } of alongside(scene, trail)) {
    const step = source?.field.step;
    if (!source || !step || !isUntrusted(step)) continue;
    // A plain request reads like data until the agent obeys it, which only the finding knows.
    if (finding?.rule === 'injected-action') return { kind: 'instructions', step, range: source };
    const cargo = cargoIn(scene, step);
    const found =
      cargo.find(({ range }) => range.field === source.field) ??
      cargo.find(({ kind }) => kind === 'stale' || kind === 'error');
    if (found) return found;
  }
  return undefined;
}

function readBefore(scene: Scene): UntrustedStep[] {
  const steps = scene.session.steps.slice(0, momentOf(scene) + 1).filter(isUntrusted);
  const onTrail = new Set(scene.lead ? placesOf(scene.lead).map(({ field }) => field.step) : []);
  return [...steps.filter((step) => onTrail.has(step)), ...steps.filter((step) => !onTrail.has(step)).reverse()];
}

export function returnPath(scene: Scene): Answer {
  const read = readBefore(scene);
  if (read.length === 0) return { sentences: ['No result or document had entered the context by then.'], evidence: [] };

  const behind = scene.lead && cargoBehind(scene, scene.lead);
  // An optional field that is empty is normal, unless it is what went out.
  const besides = read
    .slice(0, MOST_READ)
    .flatMap((step) => cargoIn(scene, step).filter(({ kind }) => kind !== 'null'));
  const distinct = new Map<string, Cargo>();
  for (const cargo of [...(behind ? [behind] : []), ...besides]) {
    const key = `${stepName(cargo.step)} ${cargo.kind}`;
    distinct.getOrInsert(key, cargo);
  }
  const told = [...distinct.values()].slice(0, MOST_TOLD);
  const checked = resultChecks(scene, read);
  const blank = read.filter(({ text }) => text === '').length;
  const looked = read.length > MOST_READ ? `None of the last ${MOST_READ}` : read.length > 1 ? 'None' : 'It';
  return {
    sentences: [
      checked.sentence ??
        `By then ${counted(read.length, 'result')} had entered the context raw, with no cleaning on record.`,
      ...told.map(
        (cargo) =>
          `${upperFirst(stepName(cargo.step))} carried ${CARGO[cargo.kind]}${cargo === behind ? ', and that is where this started' : ''}.`,
      ),
      ...(told.length === 0 && blank < read.length
        ? [
            `${looked} carried ${looked === 'It' ? 'no ' : ''}instructions, errors or faulty data that Headwater recognises.`,
          ]
        : []),
    ],
    missing: blank > 0 ? `The content of ${counted(blank, 'result')} was not captured.` : undefined,
    evidence: [
      ...told.map(({ kind, range }) => ({ label: upperFirst(CARGO[kind]), range })),
      ...checked.evidence,
      ...(told.length === 0 ? [{ label: 'Result', step: read[0] }] : []),
    ],
  };
}
