import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { packCalls, unpackCalls } from '@/lib/context/packed-calls';
import { fieldChangeSchema, promptInputSchema } from '@/lib/context/types';

it('gives back the calls that it packed', async () => {
  const name = fc.oneof(fc.constantFrom('', 'left', 'get_order', '订单'), fc.string());
  const optional = fc.option(name, { nil: undefined });
  const call = fc.record({
    traceId: name,
    step: name,
    number: fc.nat(),
    model: optional,
    subAgent: optional,
    carried: fc.boolean(),
    inputs: fc.array(
      fc.record({ segment: fc.constantFrom(...promptInputSchema.shape.segment.options), source: optional }),
    ),
    changes: fc.array(fc.record({ field: name, change: fc.constantFrom(...fieldChangeSchema.shape.change.options) })),
  });
  await fc.assert(
    fc.property(fc.array(call), (calls) => {
      expect(unpackCalls(packCalls(calls))).toEqual(calls);
    }),
    { seed: 5 },
  );
});
