import { vercel } from '../dialects/vercel';
import type { Agent, Scene } from '../types';
import { people, tool } from '../wording';

const BUGS = [
  {
    path: 'src/cart/total.ts',
    before: 'return items.reduce((sum, item) => sum + item.price, 0);',
    after: 'return items.reduce((sum, item) => sum + item.price * item.quantity, 0);',
    failure: 'AssertionError: expected 148 to equal 296',
    cause: 'the total ignores the quantity',
  },
  {
    path: 'src/shipping/zones.ts',
    before: 'const zone = zones[address.country].name;',
    after: "const zone = zones[address.country]?.name ?? 'international';",
    failure: "TypeError: Cannot read properties of undefined (reading 'name')",
    cause: 'countries without a zone are not handled',
  },
  {
    path: 'src/search/paginate.ts',
    before: 'const pages = Math.floor(count / pageSize);',
    after: 'const pages = Math.ceil(count / pageSize);',
    failure: 'AssertionError: expected 3 to equal 4',
    cause: 'the last, partial page is dropped',
  },
] as const;
const SYMBOLS = ['formatPrice', 'reserveStock', 'applyVoucher', 'estimateDelivery', 'mergeCarts'];

const fixTest: Scene = ({ dice }) => {
  const { path, before, after, failure, cause } = dice.pick(BUGS);
  const [suite, line, count] = [path.replace('.ts', '.test.ts'), dice.between(12, 80), dice.between(9, 31)];
  const run = { tool: 'run_tests', args: { path: suite } };
  return [
    {
      user: dice.pick([`${suite} is red on main. Have a look?`, `Find out what breaks ${suite}`]),
      calls: [
        { ...run, result: { passed: count - 1, failures: [{ message: failure, at: `${path}:${line}` }] } },
        { tool: 'read_file', args: { path }, result: `// line ${line}\n${before}\n` },
      ],
      reply: `One test fails with "${failure}" at ${path}:${line}, because ${cause}. Shall I fix it?`,
    },
    {
      user: 'Yes, fix it and run the tests again.',
      calls: [
        { tool: 'edit_file', args: { path, find: before, replace: after }, result: { changed_lines: 1 } },
        { ...run, result: { passed: count, failures: [] } },
      ],
      reply: `I changed one line in ${path}, and all ${count} tests pass.`,
    },
  ];
};

const findUses: Scene = ({ dice }) => {
  const symbol = dice.pick(SYMBOLS);
  const matches = ['checkout/review', 'orders/confirm', 'admin/reports']
    .slice(dice.between(0, 1))
    .map((file) => ({ path: `src/${file}.ts`, line: dice.between(10, 240) }));
  const reply = `${symbol} is called from ${matches.map(({ path, line }) => `${path} (line ${line})`).join(' and ')}.`;
  return [
    {
      user: `Who calls ${symbol}?`,
      calls: [{ tool: 'search_code', args: { pattern: symbol }, result: { matches } }],
      reply,
    },
  ];
};

const buildStatus: Scene = ({ dice }) => {
  const [branch, commit, seconds] = [
    dice.pick(['main', 'gift-cards', 'faster-search']),
    dice.hex(8),
    dice.between(140, 420),
  ];
  const calls = [{ tool: 'get_build', args: { branch }, result: { branch, commit, state: 'passed', seconds } }];
  return [
    { user: `Is ${branch} green?`, calls, reply: `Yes. Commit ${commit} on ${branch} passed in ${seconds} seconds.` },
  ];
};

export const coding: Agent = {
  name: 'coding',
  model: 'gpt-5',
  instrumentation: vercel,
  // Its team has registered only the dangerous tool so far.
  config: {
    owner: 'Developer tools',
    audience: 'developer',
    tools: { delete_artifacts: { owner: 'Build team', signature: { action: 'delete', object: 'file', risk: 'high' } } },
  },
  tools: [
    tool('read_file', 'Returns the text of a file in the repository.', { path: 'From the root of the repository.' }),
    tool('search_code', 'Finds the lines that match a pattern.', { pattern: 'Text or a regular expression.' }),
    tool('edit_file', 'Replaces text in a file.', {
      path: 'The file.',
      find: 'The old text.',
      replace: 'The new text.',
    }),
    tool('run_tests', 'Runs a test file and reports the failures.', { path: 'The test file.' }),
    tool('get_build', 'Returns the latest build of a branch.', { branch: 'Its name.' }),
  ],
  prompt: () =>
    'You work on the storefront repository of Larkspur Outfitters, in TypeScript. Read before you edit, keep changes small, and run the tests that cover them.',
  people: people(
    ['Sam Ito', 'Farah Aziz', 'Ben Kowalski', 'Lena Hart'],
    'larkspur.example',
    (_, email) => `dev-${email.split('.')[0]}`,
  ),
  sessionsADay: { weekday: 14, weekend: 2 },
  scenes: [fixTest, fixTest, findUses, findUses, buildStatus],
};
