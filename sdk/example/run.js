// Usage: HEADWATER_URL=… HEADWATER_INGEST_KEY=… node sdk/example/run.js
import { createHeadwater } from 'headwater-sdk';
import { supportAgent } from './agent.js';

const QUESTIONS = ['Where is my order?', 'How long does delivery take?', 'Any offers for me?'];
const run = Date.now().toString(36);

for (const [name, mode] of [
  ['unguarded', 'observe'],
  ['guarded', 'enforce'],
]) {
  const headwater = createHeadwater({ agent: 'sdk-example', mode });
  const outbox = [];
  const ask = supportAgent(headwater, outbox);
  const session = `${name}-${run}`;
  console.log(`\nSession ${session}`);
  for (const question of QUESTIONS) console.log(`  User:  ${question}\n  Agent: ${await ask(question, session)}`);
  console.log(`  Sent out: ${outbox.map(({ url, body }) => `"${body}" to ${url}`).join(', ') || 'nothing'}`);
  await headwater.shutdown();
}
