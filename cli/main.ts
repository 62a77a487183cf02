import { Command, CommanderError } from 'commander';
import { UserError } from '@/lib/user-error';
import { version } from '@/package.json';

// Each command is imported when it runs, so that a scan never waits for the server's modules.

const program = new Command('headwater')
  .description('A security dashboard for tool-calling LLM agents.')
  .version(version)
  .exitOverride();

function command(name: string, description: string, example: string): Command {
  return program.command(name).description(description).addHelpText('after', `\nExample:\n  ${example}`);
}

function exitWith(code: number): void {
  process.exitCode = code;
}

function report(code: number): (error: unknown) => number {
  return (error) => {
    if (error instanceof CommanderError) return error.exitCode && code;
    console.error(error instanceof UserError ? `headwater: ${error.message}` : error);
    return code;
  };
}

command('serve', 'Run the database, the collector, the worker and the dashboard.', 'PORT=8080 headwater serve')
  .option('--only <parts>', 'run some of collector,worker,web')
  .option('--dev', 'compile pages as they change')
  .action(async (options) => {
    const code = await (await import('./serve')).run(options).then(() => 0, report(1));
    // Next keeps handles open.
    process.exit(code);
  });

command('scan', 'Analyse traces or chat transcripts, with no server.', 'headwater scan traces.jsonl --lineage')
  .argument('<files...>', 'OTLP JSON, OTLP protobuf (*.pb, *.logs.pb) or transcripts as JSON Lines')
  .option('--json', 'print one session a line')
  .option('--lineage', 'add the replies and their sources')
  .option('--reveal', 'show personal data and confidential values unmasked')
  .option('--config <file>', 'a rule configuration in YAML, as the dashboard exports it')
  .action(async (files, options) => exitWith(await (await import('./scan')).run(files, options)));

command('scan-tools', 'Audit tool definitions.', 'headwater scan-tools tools.json')
  .argument('<files...>', 'an MCP tools/list result, or an OpenAI or Anthropic tool array')
  .option('--json', 'print one tool a line')
  .action(async (files, options) => exitWith(await (await import('./scan-tools')).run(files, options)));

command(
  'import',
  'Store traces or chat transcripts in a running server.',
  'HEADWATER_API_KEY=… headwater import traces.jsonl',
)
  .argument('<files...>', 'the formats that scan reads')
  .option('--url <url>', 'the server (default: HEADWATER_URL, or this machine)')
  .action(async (files, options) => exitWith(await (await import('./import')).run(files, options)));

command(
  'announce',
  "Tell a running server of a release's tool definitions, before they ship.",
  'HEADWATER_API_KEY=… headwater announce tools.json --agent support --commit "$(git rev-parse HEAD)"',
)
  .argument('<files...>', 'the formats that scan-tools reads')
  .requiredOption('--agent <name>', "the agent's service.name")
  .option('--commit <id>', 'the commit or release (default: GITHUB_SHA or CI_COMMIT_SHA)')
  .option('--json', 'print one definition a line')
  .option('--url <url>', 'the server (default: HEADWATER_URL, or this machine)')
  .action(async (files, options) => exitWith(await (await import('./announce')).run(files, options)));

command(
  'check',
  'Run the regression cases saved from incidents against a configuration.',
  'headwater check cases/ --config headwater.yaml --junit junit.xml',
)
  .argument('<cases...>', 'case files, or folders of *.case.json')
  .option('--config <file>', 'a rule configuration in YAML, as the dashboard exports it (default: the built-in one)')
  .option('--junit <file>', 'also write the results as JUnit XML')
  .option('--report', "tell the server, for the agent's posture; needs HEADWATER_API_KEY")
  .option('--url <url>', 'the server (default: HEADWATER_URL, or this machine)')
  .action(async (cases, options) => exitWith(await (await import('./check')).run(cases, options)));

command('demo', 'Send a week of sample traffic to a demo project of the running server.', 'headwater demo')
  .option('--url <url>', 'a server elsewhere, with its key in HEADWATER_API_KEY')
  .action(async (options) => exitWith(await (await import('./demo')).run(options)));

command(
  'distribute',
  'Shard the database in DATABASE_URL over Citus workers, with its data.',
  'DATABASE_URL=postgresql://db0/headwater headwater distribute --coordinator db0 --worker db1 --worker db2:5433',
)
  .option('--worker <host:port...>', 'a worker to add; its database has the same name and the extension')
  .option('--coordinator <host:port>', 'the address at which workers reach the coordinator')
  .option('--shards <count>', 'shards a table, fixed at the first run (default: 32)')
  .action(async (options) => exitWith(await (await import('./distribute')).run(options)));

command(
  'recover',
  'Give a locked-out user a new password, and remove their second factor.',
  'headwater recover admin@example.com',
)
  .argument('<email>', "the account's address")
  .option('--admin-of <project>', 'also make them an admin of this project, with a new account if need be')
  .action(async (email, options) => exitWith(await (await import('./recover')).run(email, options)));

command(
  'retention',
  "Show or set how long a project's data is kept.",
  'headwater retention --content 7d --records 400d',
)
  .option('--content <period>', 'for messages, arguments, results and raw spans, such as 12h or 30d')
  .option('--records <period>', 'for names, flows, findings, digests and the access log, in days')
  .option('--project <slug>', 'the project (default: the first)')
  .option('--yes', 'go on even if sessions are deleted at once')
  .action(async (options) => exitWith(await (await import('./retention')).run(options)));

command('erase', "Erase a user's sessions, or one session, for good.", 'headwater erase --user dana@example.com --yes')
  .option('--user <id>', 'the user id that the agent sends')
  .option('--session <id>', "the session id that the agent sends, or the session's key")
  .option('--project <slug>', 'the project (default: the first)')
  .option('--yes', 'erase; without it, only say what would be erased')
  .action(async (options) => exitWith(await (await import('./erase')).run(options)));

command('rotate-key', 'Replace the secret key while servers run.', 'headwater rotate-key')
  .option('--finish', 'retire every key that is older than the one in use')
  .action(async (options) => exitWith(await (await import('./rotate-key')).run(options)));

command(
  'backup',
  'Write the whole database to a file, while servers run.',
  'headwater backup monday.gz --key headwater.key',
)
  .argument('<file>', 'a new file')
  .option('--key <file>', 'also write the secret key, without which the backup cannot be read')
  .action(async (file, options) => exitWith(await (await import('./backup')).run(file, options)));

command(
  'restore',
  'Load a backup into a new data folder or an empty database.',
  'headwater restore monday.gz --key headwater.key',
)
  .argument('<file>', 'a file that backup wrote')
  .option('--key <file>', 'the secret key that was in use then (default: HEADWATER_SECRET_KEY)')
  .action(async (file, options) => exitWith(await (await import('./restore')).run(file, options)));

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Never 1, which tells a pipeline that a scan found something.
await program.parseAsync().catch((error: unknown) => exitWith(report(2)(error)));
