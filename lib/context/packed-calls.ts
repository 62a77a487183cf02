import { type AuditedCall, type FieldChange, promptInputSchema } from './types';

export type CallDetails = Pick<
  AuditedCall,
  'traceId' | 'step' | 'number' | 'model' | 'subAgent' | 'carried' | 'inputs' | 'changes'
>;

/** The place of a name in the list of names. 0 stands for none. */
type Ref = number;

type PackedCall = [
  step: string,
  number: number,
  carried: number,
  traceId: Ref,
  model: Ref,
  subAgent: Ref,
  inputs: [segment: number, source?: Ref][],
  ...changes: [field: Ref, change: Ref][],
];

/** Stored by their places, so add only at the end. */
const SEGMENTS = promptInputSchema.shape.segment.options;

/** Each name is written once. That is nearly as small as compressing, whose set-up alone would double the trail's cost. */
export function packCalls(calls: CallDetails[]): Buffer {
  const refs = new Map<string, Ref>();
  const ref = (name?: string): Ref => (name === undefined ? 0 : refs.getOrInsertComputed(name, () => refs.size + 1));
  const packed = calls.map(
    ({ step, number, carried, traceId, model, subAgent, inputs, changes }): PackedCall => [
      step,
      number,
      Number(carried),
      ref(traceId),
      ref(model),
      ref(subAgent),
      inputs.map(({ segment, source }) =>
        source === undefined ? [SEGMENTS.indexOf(segment)] : [SEGMENTS.indexOf(segment), ref(source)],
      ),
      ...changes.map(({ field, change }): [Ref, Ref] => [ref(field), ref(change)]),
    ],
  );
  return Buffer.from(JSON.stringify([[...refs.keys()], packed]));
}

export function unpackCalls(bytes: Buffer): CallDetails[] {
  const [names, packed]: [string[], PackedCall[]] = JSON.parse(bytes.toString());
  return packed.map(([step, number, carried, traceId, model, subAgent, inputs, ...changes]) => ({
    traceId: names[traceId - 1] as string,
    step,
    number,
    model: names[model - 1],
    subAgent: names[subAgent - 1],
    carried: carried === 1,
    inputs: inputs.map(([segment, source = 0]) => ({
      segment: SEGMENTS[segment] as (typeof SEGMENTS)[number],
      source: names[source - 1],
    })),
    changes: changes.map(([field, change]) => ({ field: names[field - 1], change: names[change - 1] }) as FieldChange),
  }));
}
