import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sessionPrompts } from '@/lib/agents/prompt-template';
import { analyse } from '@/lib/analysis/analyse';
import { readCalls } from '@/lib/calls/read-calls';
import { recordedContextOf } from '@/lib/context/context-of';
import { growingLineage } from '@/lib/lineage/lineage';
import { rules } from '@/lib/rules/catalogue';
import { configSchema } from '@/lib/rules/config';
import { toPointer } from '@/lib/rules/to-finding';
import { sensitiveIn } from '@/lib/sensitive/mask';
import { Chat, chat } from '@/lib/session/chat';
import { carryOver } from '@/lib/session/per-step';

const examples = rules
  .flatMap(({ examples }) => [...examples.fires, ...examples.quiet])
  .map((example) => ('chat' in example ? example : { chat: example, config: {} }));
const filler = Array.from({ length: 60 }).reduce((talk) => talk.user('Go on.').tool('next', {}, 'ok'), chat());

function outcomeOf(analysis, config) {
  const { session, lineage, findings } = analysis;
  return {
    findings,
    links: session.steps.flatMap(lineage.linksOf).map((link) => [link, ...link.sources].map(toPointer)),
    calls: readCalls({ ...analysis, key: 'key', lastArrivalAt: new Date(session.end) }),
    context: recordedContextOf(session, lineage, config),
    prompts: sessionPrompts(session).map(({ template }) => template()),
    hidden: sensitiveIn(session, config).hidden(),
  };
}

it('finds in a growing session what a fresh analysis finds, also when its last steps are replaced', async () => {
  const talks = fc.array(fc.constantFrom(...examples), { minLength: 3, maxLength: 8 });
  const moves = fc.iterator(fc.tuple(fc.integer({ min: 1, max: 8 }), fc.constantFrom(0, 0, 2, 7)), {
    minLength: Infinity,
  });
  const fired = new Set();
  await fc.assert(
    fc.property(talks, fc.nat(40), moves, (chosen, fillerAt, lengths) => {
      const config = configSchema.parse(Object.assign({}, ...chosen.map((example) => example.config)));
      const chats = chosen.map((example) => example.chat);
      if (fillerAt < chats.length) chats.splice(fillerAt, 0, filler);
      const sessionOf = (parts) => new Chat(parts.flatMap(({ actions }) => actions)).session();
      const [whole, other] = [sessionOf(chats), sessionOf(chats.toReversed())];
      const lineageOf = growingLineage();
      let [earlier, kept] = [undefined, []];
      while (kept.length < whole.steps.length) {
        const [more, passing] = lengths.next().value;
        const length = kept.length + (whole.steps[kept.length + 30]?.tool === 'next' ? 30 : more);
        kept = [...kept, ...whole.steps.slice(kept.length, length)];
        const session = { ...whole, steps: [...kept, ...structuredClone(other.steps.slice(length, length + passing))] };
        carryOver(session, earlier);
        const grown = outcomeOf(analyse(session, config, lineageOf(session)), config);
        expect(grown).toEqual(outcomeOf(analyse(structuredClone(session), config), config));
        for (const { rule } of grown.findings) fired.add(rule);
        earlier = session;
      }
    }),
    { seed: 12, numRuns: 100 },
  );
  expect(rules.map(({ id }) => id).filter((id) => !fired.has(id))).toEqual([]);
});
